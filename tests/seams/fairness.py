"""What must hold of the games themselves after every step: a player gets what they asked for, and nothing else."""

import re
from collections import Counter

from data import games
from engine.puzzles.skill import Skill
from tests.seams.playing import moves_to_win
from tests.seams.stage import MINIS


async def check(walk, step):
    if step.is_restore:
        return
    changed = [now for now in walk.ledger.games.values() if step.before.games.get(now.id, now).revision != now.revision]
    await no_rating_falls_without_a_wrong_move_or_a_question(walk, step, changed)
    each_has_one_open_puzzle_in_a_game(walk)
    taps_at_once_take_one_turn(step, changed)
    a_hint_is_not_wiped(walk, step)
    a_board_follows_its_game(walk, step, changed)
    a_shared_board_speaks_to_its_whole_channel(walk, step)


async def no_rating_falls_without_a_wrong_move_or_a_question(walk, step, changed):
    for player, rating in walk.ledger.ratings.items():
        if rating >= step.before.ratings.get(player, Skill().rating):
            continue
        person = walk.stage.people[player]
        if step.control.startswith(("skip:", "hint!:", "undo!:")) or (step.request or {}).get("confirmed"):
            walk.reached["a rating lowered after a question"] += 1
        else:
            played = [await games.load(walk.stage.db.read, game.id) for game in changed if game.player == player]
            assert any(_has_gone_wrong(saved.game) for saved in played), f"{person}'s rating fell with no question"
            walk.reached["a rating lowered by a wrong move"] += 1
        told = [sight.text for sight in step.sights if sight.viewer == person]
        assert any(re.search(rf"rating: \D*{round(rating)}", text) for text in told), f"{person} is not told: {told}"


def _has_gone_wrong(game):
    """A full game would take too long to judge, so any move in one may be wrong."""
    return game.turns and (game.rules.id not in MINIS or moves_to_win(game) > moves_to_win(game.rewind(0)))


def each_has_one_open_puzzle_in_a_game(walk):
    puzzles = [game for game in walk.ledger.games.values() if game.kind == "puzzle" and not game.outcome]
    counts = Counter((game.player, game.rules) for game in puzzles if game.id not in walk.ledger.tries)
    assert max(counts.values(), default=0) <= 1, f"a player has two puzzles open in one game: {puzzles}"


def taps_at_once_take_one_turn(step, changed):
    """The exception is one player's own Undo, which counts however quickly it follows their other tap."""
    controls = [getattr(gesture, "control", "") for gesture in step.at_once]
    is_alone = len({gesture.person for gesture in step.at_once}) == 1
    if controls and all(controls) and not (is_alone and any(control.startswith("undo:") for control in controls)):
        for game in changed:
            assert game.revision == step.before.games[game.id].revision + 1, f"two taps at once both counted: {game}"


def a_hint_is_not_wiped(walk, step):
    """It stays until the game moves on. Only the player's own tap in chat may put something else in its place."""
    for sight in step.sights:
        if not sight.game or sight.game.kind in ("shared", "lesson") or sight.revision is None:
            continue
        is_hinted, key = "💡 Play" in sight.text, (sight.game.id, sight.game.player)
        if step.request is not None and step.request.get("action", "look") == "look":
            if walk.hinted.get(key) == sight.revision:
                assert is_hinted, f"a hint is wiped: {sight.text}"
                walk.reached["a hint shown again"] += 1
        elif is_hinted:
            walk.hinted[key] = sight.revision
        else:
            walk.hinted.pop(key, None)


def a_board_follows_its_game(walk, step, changed):
    """A public board shows each turn that is made at the table or by another player, after a restart too.

    A player's own game has one main board, so a public one stops following it once they go on in private.
    """
    for sight in step.sights:
        if sight.message and sight.revision is not None:
            (walk.gone_private.add if sight.viewer else walk.gone_private.discard)(sight.game.id)
    for game in changed:
        is_followed = game.kind == "shared" or (step.request and game.id not in walk.gone_private)
        if walk.stage.is_slow_to_redraw or not is_followed:
            continue
        public = [sight for sight in walk.screens.values() if not sight.viewer and not sight.is_lost_by_a_restore]
        shown = [
            sight.revision for sight in public if sight.game and sight.game.id == game.id and sight.control("menu")
        ]
        is_redrawn = any(not sight.viewer and sight.game == game for sight in step.sights)
        assert not shown or (game.revision in shown or (game.outcome and is_redrawn)), f"{game} is shown at {shown}"


def a_shared_board_speaks_to_its_whole_channel(walk, step):
    for sight in step.sights:
        if sight.viewer or not (sight.game and sight.game.kind == "shared"):
            continue
        assert not re.search("You gave up|earlier board|was not played", sight.text), f"it is for one: {sight.text}"
        is_undone = step.control.startswith("undo:") and step.before.games[sight.game.id].steps != sight.game.steps
        assert not (is_undone and "Last move by" in sight.text), f"an undone move is credited: {sight.text}"
        if sight.game.id in step.before.games and step.by in walk.memory.hidden and sight.control("menu"):
            assert sight.message.id in step.messages_before, f"{step.by} is hidden, and heads a shared board"
