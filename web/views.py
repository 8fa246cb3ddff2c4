"""What a page is sent about a game. A deal's number gets here only through `Sitting.which`."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace

from engine.findings import Verdict
from engine.moves import Line, cost_of
from engine.position import Position
from engine.rules import Rules, is_sweep
from play.answers import Slow
from play.game import advice, stuck, table
from play.game.sitting import Outcome, Sitting, unchanged
from render import advice as advice_words
from render.families import family_of
from render.table import words
from render.wording import cards_spelled_out
from web import encoding
from web.encoding import Json
from web.messages import Action


@dataclass(frozen=True)
class View:
    sitting: Sitting
    said: str = ""
    hint: Line = ()
    choices: Sequence[Json] = ()  # buttons beside what is said
    extra: Json | None = None  # a question, an ending or a review
    later: Callable[[], Awaitable["View | None"]] | None = None  # what takes its place, unless the player acts first


def choice(label: str, action: Action, **fields: object) -> Json:
    return {"label": label, "request": {"action": action, **fields}}


async def current(sitting: Sitting, said: str = "") -> View:
    return await _finished(sitting, said) if sitting.saved.outcome else in_play(sitting, said)


def in_play(sitting: Sitting, said: str = "", hint: Line = (), choices: Sequence[Json] = ()) -> View:
    saved, game, is_stuck = sitting.saved, sitting.game, stuck.is_stuck(sitting)
    if is_stuck is True and not choices:
        said, choices = advice_words.STUCK_BY_PLAY, [choice("Go back", Action.GO_BACK)]
    elif not said and saved.verdict is Verdict.LOST:
        said = advice_words.ABOUT_THE_DEAL[saved.verdict]
    elif not said and (guidance := table.guide(sitting)):
        said, hint = f"🌱 {guidance.sentence}", guidance.decision
    elif not said and not game.turns:
        said = advice_words.ABOUT_THE_DEAL[saved.verdict] if saved.verdict is Verdict.UNKNOWN else words.FIRST_WORDS
    if not (choices or sitting.autoplay) and game.rules.finish(game.position):
        choices = [choice("Finish", Action.FINISH)]
    view = View(sitting, said, hint, choices)
    if hint or not isinstance(is_stuck, Slow):
        return view

    async def if_proven() -> View | None:
        return in_play(await unchanged(sitting)) if await is_stuck.wait() else None

    return replace(view, later=if_proven)


def question(sitting: Sitting, asked: str, yes: str, action: Action) -> View:
    return View(sitting, extra={"question": {"asked": asked, "yes": choice(yes, action, confirmed=True)}})


def replay(name: str, rules: Rules, start: Position, steps: Sequence[Line]) -> Json:
    """A line of play, for the page to step through."""
    position, score, frames = start, 0, []
    for step in steps:
        score += cost_of(step)
        label, position = words.step(rules, position, step), position.after(step)
        frames.append({"label": label, "score": score, "moves": encoding.transfers(step)})
    return {"name": name, "start": encoding.places(rules, start), "steps": frames}


def setting(sitting: Sitting) -> Json:
    return {"game": sitting.saved.id, "title": sitting.title, **encoding.furniture(sitting.game.rules)}


def as_json(view: View) -> Json:
    sitting, saved, game = view.sitting, view.sitting.saved, view.sitting.game
    rules, position = game.rules, game.position
    facts = [saved.assisted and words.ASSISTED, sitting.which, saved.difficulty and saved.difficulty.capitalize()]
    marked = view.hint[:1] if is_sweep(view.hint) or len({move.source for move in view.hint}) > 1 else view.hint
    return {
        "revision": saved.revision,
        "facts": " · ".join(fact for fact in facts if fact),
        "score": game.cost,
        "par": saved.par,
        "fourColours": sitting.preferences.four_colours,
        "places": encoding.places(rules, position),
        "wanted": [card.code for card, _ in rules.wanted(position)],
        "offers": {} if saved.outcome else encoding.offers(game),
        # The order in which cards fly. Their codes are enough, and keep a long finish short.
        "order": "".join(move.card.code for move in game.steps[-1]),
        "can": _abilities(sitting),
        "said": view.said,
        "aloud": cards_spelled_out(view.said).replace("**", "") if view.said else "",
        "turn": words.turn_aloud(game),
        "hint": (encoding.spot_id(table.spot_of(position, marked)), encoding.target_id(marked[-1])) if marked else None,
        "choices": view.choices,
        **(view.extra or {}),
    }


def _abilities(sitting: Sitting) -> list[Action]:
    """Which buttons to offer. `play` decides again when one is used."""
    game, helps = sitting.game, sitting.mode.allows_help
    in_play = {
        Action.UNDO: game.turns,
        Action.REDO: game.undone,
        Action.REWIND: game.turns and sitting.may_end,
        Action.HINT: helps,
        Action.COACH: helps and not advice.is_coached(sitting),
        Action.GIVE_UP: sitting.may_end,
    }
    return [Action.NEW, Action.DAILY, *(action for action, can in in_play.items() if can and not sitting.saved.outcome)]


async def _finished(sitting: Sitting, said: str) -> View:
    saved, game, is_secret = sitting.saved, sitting.game, sitting.mode.secret_until
    lines = [words.result(game, saved.par, saved.seconds)]
    lines += [words.NOT_RANKED] * (saved.outcome in (Outcome.LATE, Outcome.OVERDUE))
    lines += [words.REVIEW_LATER] * bool(is_secret)
    daily = await table.next_daily(sitting.player)
    choices = [choice(f"Daily {daily.name}", Action.DAILY)] if daily else []
    choices += [choice("New deal", Action.NEW), *([] if is_secret else [choice("Review", Action.REVIEW)])]
    ending = {
        "won": saved.won,
        "cheer": family_of(game.rules).words.cheer if saved.won else "",
        "headline": words.headline(game, saved.par),
        "lines": lines,
        "choices": choices,
    }
    return View(sitting, said, extra={"ending": ending})
