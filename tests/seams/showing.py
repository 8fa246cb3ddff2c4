"""Actions in which players show each other a puzzle or their stats, and meet again in races and challenges."""

from unittest.mock import patch

from play.match import races
from tests.seams.actions import action, erase, set_hidden, some_who_are_shown
from tests.seams.playing import (
    a_mini,
    a_server,
    offering,
    on_screen,
    one_of_the_latest,
    play,
    tap_if_offered,
    tap_in_turn,
    type_a_win,
    who_would_tap,
)

COUNTDOWN = 5


async def take_out(walk, person, place):
    await (set_hidden(walk, person, place, "hide") if walk.dice.random() < 0.5 else erase(walk, person))


async def try_a_puzzle(walk, person, post):
    """Playing a shared puzzle moves no rating."""
    ratings = walk.ledger.ratings
    if board := offering(await walk.tap(person, post, post.control("try-puzzle")), "play"):
        await type_a_win(walk, person, board)
    assert walk.ledger.ratings == ratings, "a shared puzzle was rated"


@action(2)
async def share_a_puzzle_and_leave_it(walk):
    sharer, solver = await some_who_are_shown(walk, place := a_server(walk), 2)
    puzzle = await walk.command(sharer, place, "puzzle", game=a_mini(walk))
    if post := offering(await tap_in_turn(walk, sharer, puzzle, "menu", "skip?", "skip", "share"), "try-puzzle"):
        await try_a_puzzle(walk, solver, post)
        is_named = solver in [name.person for name in walk.screens[post.message.id].names]
        await take_out(walk, solver, place)
        walk.reached["a solver taken off a shared puzzle"] += is_named


@action(1)
async def try_an_old_puzzle(walk):
    if post := one_of_the_latest(walk, on_screen(walk, lambda sight: sight.control("try-puzzle"))):
        person = who_would_tap(walk, post)
        await play(walk, person, await walk.tap(person, post, post.control("try-puzzle")))


@action(1)
async def post_stats_and_leave(walk):
    (person,) = await some_who_are_shown(walk, place := a_server(walk), 1)
    posted = await tap_if_offered(walk, person, await walk.command(person, place, "stats"), "post-stats")
    await take_out(walk, person, place)
    walk.reached["posted stats deleted"] += any(sight.message.id not in walk.screens for sight in posted)


@action(1)
async def count_down_and_miss_the_rematch(walk):
    """Nobody gets a board during the countdown. The third racer taps Rematch only once it has begun."""
    host, rival, late = await some_who_are_shown(walk, place := a_server(walk), 3)
    if not (lobby := offering(await walk.command(host, place, "race", game=a_mini(walk)), "join")):
        return
    for racer in (rival, late):
        await walk.tap(racer, lobby, lobby.control("join"))
    with patch("data.matches.COUNTDOWN_SECONDS", COUNTDOWN):
        sights = await walk.tap(host, lobby, lobby.control("go"))
        sights += await walk.command(rival, place, "resume")
        assert not any(sight.game for sight in sights), "a board is shown during the countdown"
        since = walk.stage.now
        await walk.wait(COUNTDOWN)
        await races.announce_starts(walk.stage.core, since, walk.stage.now)
    card = walk.screens[lobby.message.id]
    await play(walk, rival, await walk.tap(rival, card, card.control("my-board")))
    decided = [walk.screens[lobby.message.id]]
    if rematch := offering(await tap_if_offered(walk, host, decided, "rematch"), "join"):
        await tap_if_offered(walk, rival, decided, "rematch")
        await walk.tap(host, rematch, rematch.control("go"))
        matches = walk.ledger.matches.keys()
        await tap_if_offered(walk, late, decided, "rematch")
        assert walk.ledger.matches.keys() == matches, "a late Rematch opened a second lobby"
        walk.reached["a late Rematch"] += 1


@action(1)
async def end_a_challenge_early(walk):
    host, rival = await some_who_are_shown(walk, place := a_server(walk), 2)
    sights = await walk.command(host, place, "challenge", game=a_mini(walk))
    if card := offering(sights, "take"):
        await play(walk, host, sights)
        await tap_in_turn(walk, rival, await walk.tap(rival, card, card.control("take")), "menu", "give-up?", "give-up")
        ended = await tap_in_turn(walk, host, [walk.screens[card.message.id]], "end?", "end")
        walk.reached["a challenge ended early"] += bool(offering(ended, "review"))
