"""Properties of the controls over many positions."""

import random
import statistics
from dataclasses import replace
from itertools import pairwise

import pytest
from discord import ComponentType, PartialEmoji
from simcord.components import validate_components

from bot import emoji
from bot.answering.view import PartsView
from bot.buttons import actions
from bot.buttons.routes import make_router
from bot.screens.game import board, controls, menu
from bot.screens.server.managing import Managing
from bot.screens.tournament.hosting import Hosting
from bot.ui import MAX_OPTIONS
from data.games import SavedGame
from data.players import Preferences
from engine.rules.cards import DECK
from engine.rules.catalogue import GAMES, WILDFLOWER
from engine.rules.deals import LAST_DEAL
from engine.rules.freecell import FreeCell
from engine.rules.game import Game
from engine.rules.moves import RESERVE, parse_line
from engine.rules.plans import next_decision, rest_of
from language import offered, speaking
from play.game.open_game import OpenGame
from play.game.screens import Playing
from play.modes.practice import Practice
from play.notices import STUCK, Refused
from play.offers import Act, Offer
from play.player import Player
from tests.bot.world import walk
from tests.games import position, random_walk, recorded_wins, tidy_position

ROUTES = make_router(Managing(None, None), Hosting(None)).routes


@pytest.fixture
def cards_as_emoji(monkeypatch):
    """They make the buttons wider."""
    monkeypatch.setattr(emoji, "_uploaded", {name: PartialEmoji(name=name, id=1) for name in emoji._CARDS})


def open_at(saved, preferences, core=None):
    return OpenGame(Player(core, saved.player, "@" * 32), preferences, saved, Practice())


def runs(*suits):
    return "|".join(
        " ".join(card.code for card in reversed(DECK) if card.suit == suit and card.rank <= 12) for suit in suits
    )


# As many moves as a position can have: long runs, a full reserve and empty piles.
CROWDED = position(f"{runs(0, 1, 2)}|||", " ".join(card.code for card in DECK if card.suit == 3 or card.rank == 13))


def plays(parts):
    parts = list(walk(parts))
    ids = [part.get("custom_id", "") for part in parts] + [
        o["value"] for part in parts for o in part.get("options", [])
    ]
    assert {id.split(":")[0] for id in ids} <= {*ROUTES, "select", "idle", ""}
    return {parse_line(id.split(":")[3]): id for id in ids if id.startswith("play:")}


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
async def test_no_position_breaks_discords_limits_and_every_legal_move_is_on_offer(world, alice, rules):
    rng, (screen, line) = random.Random(5), await alice.start(rules.id)
    saved = (await screen.saved())._replace(id=10**15 - 1, revision=10**6, assisted=True)
    start = rules.deal(saved.game.deal)
    core = replace(world.core, table_url="http://127.0.0.1/")  # its button takes more components
    positions = [here for deal in range(1, 8) for here in random_walk(rules, deal, rng, 40)]
    positions += [start.after(line[:count]) for count in range(len(line))] + [CROWDED] * (rules is WILDFLOWER) * 10
    for here in positions:
        preferences = Preferences(text_board=rng.random() < 0.5, autoplay=rng.random() < 0.5)
        game = replace(saved.game, position=here, deal=LAST_DEAL, steps=((),))
        shown = open_at(saved._replace(game=game), preferences, core)
        decisions = rules.decisions(here)
        taps = decisions + rules.sweeps(here)
        hint = rng.choice(taps) if taps and rng.random() < 0.5 else ()
        main = board.playing(Playing(shown, Refused("x" * 200), hint, offers=rng.choice([(), (Offer(Act.YESTERDAY),)])))
        everything = await menu.all_moves(shown)
        for reply in (main, everything):
            validate_components(PartsView(reply.parts).to_components(), flags=1 << 15)
        rows = [
            part for part in PartsView(main.parts).to_components() if part["type"] == ComponentType.action_row.value
        ]
        assert len(rows) <= 7 if preferences.text_board else len(rows) == len(rows_for(open_at(saved, preferences)))
        assert not any(part.get("custom_id", "").startswith("idle") for part in walk(rows)) or not plays(rows[-1:])
        assert not hint or hint in places(rows)
        listed = [option for part in walk(rows) for option in part.get("options", [])]
        assert set(decisions) <= set(plays(rows)) or len(listed) == MAX_OPTIONS, "only a full list leaves a move out"
        assert listed[-1]["value"] == actions.ALL_MOVES(shown)
        assert set(plays(rows)) <= set(taps)
        assert set(plays(PartsView(everything.parts).to_components())) == {(move,) for move in rules.legal_moves(here)}
        assert [part["label"] for part in rows[0]["components"][:4]] == ["Undo", "Redo", "Hint", "Menu"]


@pytest.mark.parametrize("language", offered(), ids=lambda language: language.code)
@pytest.mark.usefixtures("cards_as_emoji")
def test_a_first_board_has_room_for_the_lesson_and_a_hint_in_its_usual_rows(language):
    for rules in GAMES.values():
        game = Game.start(rules, 100001)
        opened = open_at(SavedGame(*[1] * len(SavedGame._fields))._replace(game=game, outcome=None), Preferences())
        hint, offers = rules.decisions(game.position)[0], (Offer(Act.YESTERDAY), Offer(Act.LESSON))
        with speaking(language):
            rows = PartsView(controls.for_board(Playing(opened, STUCK, hint, offers=offers))).to_components()
        assert len(rows) == len(rows_for(opened)) <= 6
        assert {"left-over", "lesson"} <= {part.get("custom_id", "").split(":")[0] for part in walk(rows)}
        assert hint in places(rows), rules.id


def choose(game, line, offered):
    """The offered decision that carries out the next thing that a reference line does."""
    rules, here = game.rules, game.position
    if isinstance(rules, FreeCell):  # Its lines are this solver's own, and so are made of taps.
        return next_decision(rules, here, rest_of(line, game))
    at = rules.deal(game.deal)
    done = list(game.moves)
    if len(rules.foundations) == 2:
        rest = []
        for move in line:
            # Twins that are safe are interchangeable, so what counts is that the card has left its place.
            twin = next((made for made in done if made[:2] == move[:2]), None)
            done.remove(twin) if twin else rest.append(move)
        goal = next(index for index, move in enumerate(rest) if move.goes_home)
        wanted = [move[:2] for move in rest[: goal + 1]]
        fits = [d for d in offered if [move[:2] for move in d] == wanted]
        return next((d for d in fits if d[-1] == rest[goal]), fits[0])
    made = [move.card for move in done if not move.goes_home]
    for move in line:
        landing, at = at.landing_card(move), at.after([move])
        if not move.goes_home and move.card in made:
            made.remove(move.card)
        elif not here.holds(move.card, rules.foundations[0]):
            return next(
                (m,)
                for (m,) in offered
                if (m.card, m.goes_home, here.landing_card(m)) == (move.card, move.goes_home, landing)
            )
    raise AssertionError("the line ran out")


def places(rows):
    """The row and the place in it of each button that makes moves, by those moves."""
    return {
        parse_line(part["custom_id"].split(":")[3]): (down, across)
        for down, row in enumerate(rows)
        for across, part in enumerate(row["components"])
        if part["custom_id"].startswith("play:")
    }


def rows_for(opened):
    return PartsView(controls.for_board(Playing(opened, STUCK))).to_components()


def follow(record, rows_of):
    """The taps that a reference line takes, and the places of the buttons on each board along the way."""
    rules, line = GAMES[record["game"]], parse_line(record["line"])
    games, decisions = [Game.start(rules, int(record["deal"]))], []
    while (game := games[-1]).position.cards_left:
        decisions.append(choose(game, line, rules.decisions(game.position)))
        games.append(game.play(decisions[-1]))
    assert games[-1].cost <= record["cost"]
    turn_at = {game.position._replace(reserve=()): turn for turn, game in enumerate(games)}
    turn, taps, boards = 0, 0, []
    while turn < len(decisions):
        rows, game, decision = rows_of(games[turn]), games[turn], decisions[turn]
        boards.append(buttons := places(rows))
        # A sweep counts only if it ends where the line does, and a drop-down must be opened first.
        ways = [
            (end - turn, 1 if tap in buttons else 2)
            for tap in plays(rows)
            if tap[: len(decision)] == decision
            and (end := turn_at.get(game.play(tap).position._replace(reserve=()), turn)) > turn
        ]
        turns, cost = max(ways, key=lambda way: way[0] - way[1])
        turn, taps = turn + turns, taps + cost
    return taps, boards


def share_that_move(games):
    """Of the buttons that outlive a tap, the shares that change place and that change row."""
    pairs = [
        (before[tap], after[tap])
        for boards in games
        for before, after in pairwise(boards)
        for tap in before.keys() & after.keys()
    ]
    return statistics.mean(old != new for old, new in pairs), statistics.mean(old[0] != new[0] for old, new in pairs)


@pytest.mark.parametrize(("game", "most"), [("wildflower", 35), ("buffalo-bill", 48), ("freecell", 45)])
@pytest.mark.slow
async def test_the_reference_lines_take_few_taps_on_buttons_that_keep_their_places(alice, game, most, cards_as_emoji):
    saved = await (await alice.start(game))[0].saved()

    def rows_of(playing):
        return rows_for(open_at(saved._replace(game=playing), Preferences()))

    records = recorded_wins(game)
    counts, games = zip(*(follow(record, rows_of) for record in records), strict=True)
    moved, changed_row = share_that_move(games)
    print(f"{game}: median {statistics.median(counts)} taps over {len(counts)} lines")
    print(f"{moved:.1%} of surviving buttons change place, and {changed_row:.1%} change row")
    assert statistics.median(counts) <= most
    # A move whose own row is full borrows an idle one, which saves taps but makes 11% of buttons change row.
    assert moved < 1 / 3 and changed_row < 0.115


def labels(rows):
    return [[part.get("label", "▾").replace("\ufe0e", "") for part in row["components"]] for row in rows[1:]]


async def at(player, game, here, **preferences):
    saved = await (await player.start(game))[0].saved()
    return open_at(saved._replace(game=replace(saved.game, position=here)), Preferences(**preferences))


async def test_a_gardens_moves_lie_in_rows_by_where_they_start(alice):
    opened = await at(alice, "wildflower", position("2C 8H 7H|9S|KD|KC|KH 4D|", "5D 8D", up=(0, 0, 0, 3)))
    rows = rows_for(opened)
    assert labels(rows) == [
        ["4♦ home", "4♦…5♦ home"],
        ["8♥ run→9♠", "8♥ run→empty"],
        ["4♦→empty"],
        ["8♦→9♠"],
        ["▾"],
    ]
    assert set(plays(rows[-1:])) >= {parse_line("5D-r-6"), parse_line("8D-r-6")}


async def test_freecells_moves_lie_in_rows_by_where_they_start(alice):
    here = position("KC 9H 8S 7H|TS|KD|KH 3D|KS|QC|QD|QH 9D", "JD 3S", up=(0, 0, 0, 2))
    assert labels(rows_for(await at(alice, "freecell", here))) == [
        ["J♦→Q♣"],
        ["9♥→10♠", "10♠→cell", "K♦→cell"],
        ["3♦ home", "K♠→cell", "Q♣→K♦"],
        ["Q♦→K♠", "Q♦→cell", "9♦→10♠"],
        ["▾"],
    ]


@pytest.mark.parametrize("text_board", [False, True])
async def test_every_card_that_can_be_parked_is_on_a_button_or_in_the_list(alice, cards_as_emoji, text_board):
    opened, rng, rules = await at(alice, "freecell", None, text_board=text_board), random.Random(1), GAMES["freecell"]
    crowded = 0
    for _ in range(150):
        here = tidy_position(rules, rng, rng.randint(20, 52))
        game = replace(opened.game, position=here)
        offered = plays(rows_for(replace(opened, saved=opened.saved._replace(game=game))))
        assert all((move,) in offered for move in rules.legal_moves(here) if move.target == RESERVE)
        crowded += not set(rules.decisions(here)) <= set(offered)
    assert crowded


async def test_a_fan_is_named_only_when_two_buttons_would_read_alike(alice):
    opened = await at(alice, "buffalo-bill", position("AH|AH|AS 5C 6C|AS 7C|KD"))
    assert labels(rows_for(opened)) == [
        ["No clubs can go home"],
        ["A♠↑ dig 2", "A♠↑ dig 1"],
        ["A♥↑ fan 1", "A♥↑ fan 2"],
        ["K♦↓"],
        ["▾"],
    ]


async def test_moves_that_do_not_fit_their_own_row_take_one_that_would_stand_idle(alice):
    opened = await at(alice, "wildflower", position("KS 4H|KH 4D|KD 4S|KC 5C|QS 9H|QH 5D", ""))
    assert [len(row) for row in labels(rows_for(opened))] == [3, 3, 1, 1, 1]
    assert not plays(rows_for(opened)[-1:])


async def test_a_sweep_that_autoplay_would_make_is_offered_only_without_autoplay(alice):
    here = position("KD 2C AC|||||")
    for autoplay in (True, False):
        offered = plays(rows_for(await at(alice, "wildflower", here, autoplay=autoplay)))
        assert (parse_line("AC-1-up 2C-1-up") in offered) != autoplay


@pytest.mark.parametrize("game", ["wildflower", "buffalo-bill"])
@pytest.mark.usefixtures("hasty_hints")
async def test_a_hinted_sweep_is_one_tap_and_one_undo_and_can_be_typed(alice, game):
    screen, _ = await alice.start(game)
    while True:
        await screen.hint()
        (label,) = (label for label in screen.buttons if label.startswith("💡"))
        before = (await screen.saved()).game
        await screen.tap(label)
        if "…" in label:
            break
    after = (await screen.saved()).game
    assert after.turns == before.turns + 1 and after.cost == before.cost
    assert after.position.cards_left <= before.position.cards_left - 2
    assert (await (await screen.tap("Undo")).saved()).game.position == before.position
    assert (await (await alice.command("move", moves=label)).saved()).game.steps == after.steps
