"""Every kind of picture, with every word that it can have."""

from dataclasses import replace
from datetime import date, timedelta
from functools import partial

from engine.puzzles.puzzle import Theme
from engine.results.findings import Par
from engine.results.scoring import Month
from engine.rules.catalogue import BUFFALO_BILL, FREECELL, MINI_WILDFLOWER, WILDFLOWER
from engine.rules.moves import RESERVE, UP, Move
from render.board import draw_board
from render.lesson import draw_lesson
from render.players_chart import draw_chart
from render.progress import Progress, draw_progress
from render.replay import Replay
from render.scene import Scene
from render.server_garden import Bloom, draw_garden
from render.stats import Stats, draw_stats
from render.tournament import Step, draw_podium
from render.welcome import draw_welcome
from render.wording import Grade
from tests.games import proven
from tests.render.pictures import ALL_GAMES, MINIS, emptied

TODAY = date(2027, 1, 8)
RECORD = Stats("Wildflower", 120, 87, 4, 19, TODAY, {TODAY: True}, {-1: 1, 0: 9, 4: 20, 30: 2}, {}, 3, 1, 12)


def gallery():
    """By name, a function that draws it."""
    pictures = {"welcome": draw_welcome}
    for rules in ALL_GAMES:
        pictures[f"rules of {rules.id}"] = partial(draw_lesson, rules, False)
    for rules in (WILDFLOWER, BUFFALO_BILL, FREECELL, *MINIS):
        pictures |= {f"{name} in {rules.id}": partial(draw_board, scene) for name, scene in _scenes(rules).items()}
    pictures["replay"] = lambda: Replay(MINI_WILDFLOWER, 1, (), proven(3)).run(lambda: False)

    blooms = [Bloom(4, grade, seed) for seed, grade in enumerate([*Grade] * 4)]
    pictures["bare garden"] = partial(draw_garden, [], TODAY)
    pictures["finished garden"] = partial(draw_garden, blooms, TODAY, is_over=True, against_par={0: 3, 2: 5, 30: 1})

    weeks = {date(2026, 9, 14) + timedelta(weeks=week): 12_000 // 6**week for week in range(6)}
    pictures["players by week"] = partial(draw_chart, weeks)

    steps = [Step(place, "", 175) for place in (1, 2, 3)]
    pictures["podium"] = partial(draw_podium, "", "Solitaire", steps)

    pictures["first stats"] = partial(draw_stats, replace(RECORD, against_par={}))
    pictures["stats with no daily"] = partial(draw_stats, replace(RECORD, has_daily=False))
    for month, days in ((4, 5), (8, 15), (12, 25)):  # which shows every month and every medal
        first = date(2027, month, 1)
        pictures[f"stats of month {month}"] = partial(
            draw_stats, replace(RECORD, today=first, months={first: Month(days)})
        )

    ratings = [(date(2026, 9, 30), 1000), (TODAY, 1180)]
    for theme in (None, *Theme):
        progress = Progress(ratings, is_settled=bool(theme), attempts=25, weakest=theme)
        pictures[f"progress, weak at {theme and theme.name.lower()}"] = partial(draw_progress, progress)
    return pictures


def _scenes(rules):
    """The hints need not be legal to have their tags."""
    opening = rules.deal(1)._replace(reserve=rules.deal(1).reserve[:2])
    *_, buried, top = opening.pile(1)
    hints = {
        "hint": (Move(top, 1, UP),),
        "hint to park": (Move(top, 1, RESERVE), Move(buried, 1, UP)),
        "hint to go first": (Move(top, 1, UP), Move(buried, 1, 2)),
    }
    scenes = {name: Scene(rules, opening, 12, proven(20), hint=hint) for name, hint in hints.items()}
    return scenes | {
        f"win at {cost} of {Par(20, is_proven)}": Scene(rules, emptied(rules), cost, Par(20, is_proven), no_undo=True)
        for cost, is_proven in [(20, True), (21, True), (40, True), (18, False), (20, False), (21, False)]
    }
