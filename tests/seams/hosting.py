"""Actions in which a server holds tournaments, and its members play in them."""

from tests.seams.actions import action, erase, set_hidden, some_turns, some_who_are_shown, tap_something
from tests.seams.playing import (
    a_mini,
    a_server,
    anyone,
    offering,
    on_screen,
    one_of_the_latest,
    play,
    tap_if_offered,
    tap_in_turn,
    type_a_win,
)
from tests.seams.stage import MODERATOR
from tests.seams.walk import DAY, MINUTE


async def hold(walk, place, **options):
    """Returns the new tournament's scoreboard. If the server has its three open, they are let run out first."""
    preview = await walk.command(MODERATOR, place, "tournament", game=a_mini(walk), **options)
    if not offering(preview, "open-plan"):
        await walk.wait(14 * DAY)
        return await hold(walk, place, **options)
    scoreboard = offering(await tap_if_offered(walk, MODERATOR, preview, "open-plan"), "play-round")
    await walk.wait(2)
    return scoreboard


def as_it_is_now(walk, scoreboard):
    return [walk.screens[scoreboard.message.id]]


async def win_a_round(walk, person, scoreboard):
    board = offering(await tap_if_offered(walk, person, [scoreboard], "play-round"), "menu")
    await type_a_win(walk, person, board)


@action(1)
async def hold_a_tournament(walk):
    """It is left open, for the other actions to meet."""
    await hold(walk, a_server(walk), rounds=walk.dice.randint(2, 7), pace=walk.dice.choice(["daily", "all-at-once"]))
    await play_a_round(walk)


@action(4)
async def play_a_round(walk):
    if message := one_of_the_latest(walk, on_screen(walk, lambda one: one.control("play-round") and not one.viewer)):
        person = anyone(walk)
        await play(walk, person, await tap_if_offered(walk, person, [message], "play-round"), some_turns(walk))
        await tap_something(walk, await tap_if_offered(walk, person, [message], "standings"), among=1)


@action(1)
async def win_a_tournament_and_leave_its_podium(walk):
    """One player joins late. The winner is then hidden or erased, and the tournament is run again."""
    winner, late = await some_who_are_shown(walk, place := a_server(walk), 2)
    scoreboard = await hold(walk, place, rounds=2)
    await win_a_round(walk, winner, scoreboard)
    await walk.restart(DAY)
    await walk.wait(2)
    for person in (late, winner):
        await win_a_round(walk, person, scoreboard)
    walk.reached["a late entrant"] += 1
    await walk.wait(DAY)
    await tap_in_turn(walk, winner, as_it_is_now(walk, scoreboard), "rounds", "round")
    await (set_hidden(walk, winner, place, "hide") if walk.dice.random() < 0.5 else erase(walk, winner))
    shown = on_screen(walk, lambda sight: sight.match and sight.match.id == scoreboard.match.id and not sight.viewer)
    assert [sight.names[0].person for sight in shown if sight.names] == [late, late], "the podium has not passed on"
    walk.reached["a winner taken off a podium"] += 1
    again = await tap_in_turn(walk, MODERATOR, as_it_is_now(walk, scoreboard), "run-again", "open-plan")
    walk.reached["a tournament run again"] += bool(offering(again, "play-round"))


@action(1)
async def end_a_tournament_early(walk):
    """An entrant has erased their data and come back, and another finishes too late."""
    first, slow = await some_who_are_shown(walk, place := a_server(walk), 2)
    scoreboard = await hold(walk, place, rounds=2, pace="all-at-once")
    await win_a_round(walk, first, scoreboard)
    await erase(walk, first)
    await win_a_round(walk, first, scoreboard)
    board = await tap_if_offered(walk, slow, [scoreboard], "play-round")
    (question,) = await tap_if_offered(walk, MODERATOR, [scoreboard], "end?")
    cancel = not walk.reached["a tournament cancelled"] or walk.dice.random() < 0.3
    await walk.tap(MODERATOR, question, f"end:{scoreboard.match.id}:{cancel}")
    await play(walk, slow, board)
    await walk.wait(MINUTE + 1)
    walk.reached["a tournament cancelled"] += "cancelled" in as_it_is_now(walk, scoreboard)[0].text


@action(1)
async def restore_in_the_middle_of_a_tournament(walk):
    (person,) = await some_who_are_shown(walk, place := a_server(walk), 1)
    scoreboard = await hold(walk, place, rounds=2)
    await win_a_round(walk, person, scoreboard)
    walk.back_up()
    await walk.wait(DAY)
    await walk.restore()
    await walk.wait(MINUTE + 1)
    await win_a_round(walk, person, scoreboard)
    walk.reached["a tournament that outlived a restore"] += "**50 points**" in as_it_is_now(walk, scoreboard)[0].text
