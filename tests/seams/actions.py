"""The deck of actions, and those of ordinary play. A new feature adds an action, and its states to coverage.py."""

from tests.seams.playing import (
    a_control,
    a_mini,
    a_server,
    anyone,
    anywhere,
    ask_for_a_link,
    harmless_controls,
    offering,
    on_screen,
    one_of_the_latest,
    play,
    play_through,
    tap_if_offered,
    who_would_tap,
)
from tests.seams.sights import PEOPLE
from tests.seams.stage import MINIS, MODERATOR
from tests.seams.walk import MINUTE

DECK = []  # dealt out in a random order, again and again


def action(copies):
    """Put that many copies of it in the deck."""

    def add(function):
        DECK.extend([function] * copies)
        return function

    return add


def some_turns(walk):
    return walk.dice.choice([0, 2, 50, 50])


# Games


@action(3)
async def practise(walk):
    person, private = anyone(walk), walk.dice.random() < 0.3
    board = await walk.command(person, anywhere(walk), "start", game=a_mini(walk), private=private)
    await play(walk, person, board, some_turns(walk))


@action(8)
async def play_the_daily(walk):
    person = anyone(walk)
    await play(walk, person, await walk.command(person, anywhere(walk), "daily", game=MINIS[0]), some_turns(walk))


@action(3)
async def stray_in_the_daily_and_share_it(walk):
    person = anyone(walk)
    board = await walk.command(person, a_server(walk), "daily", game=MINIS[0])
    for _ in range(2):
        board = await tap_if_offered(walk, person, board, "play")
    await play(walk, person, board)
    await tap_if_offered(walk, person, await walk.command(person, a_server(walk), "daily", game=MINIS[0]), "share")


@action(1)
async def learn(walk):
    person = anyone(walk)
    await play(walk, person, await walk.command(person, anywhere(walk), "learn", game=a_mini(walk)))


@action(3)
async def play_together(walk):
    board = await walk.command(anyone(walk), a_server(walk), "start", game=a_mini(walk), together=True)
    await play(walk, anyone(walk), board, walk.dice.choice([1, 1, 50]))


@action(4)
async def join_a_shared_board(walk):
    boards = on_screen(walk, lambda sight: sight.control("play") and sight.game and sight.game.kind == "shared")
    if board := one_of_the_latest(walk, boards):
        await play(walk, who_would_tap(walk, board), [board], walk.dice.choice([1, 1, 50]))


@action(4)
async def resume(walk):
    if game := one_of_the_latest(
        walk, [game for game in walk.ledger.games.values() if game.player and not game.outcome], 8
    ):
        person = walk.stage.people[game.player]
        board = await walk.command(person, anywhere(walk), "resume", game=f"game:{game.id}")
        await play(walk, person, board, some_turns(walk))


@action(3)
async def open_an_old_link(walk):
    """Perhaps on another of the player's games, as a page does that has gone on to it."""
    if link := one_of_the_latest(walk, walk.links):
        own = [game.id for game in walk.ledger.games.values() if walk.stage.people.get(game.player) == link[0]]
        hello = {"game": one_of_the_latest(walk, own)} if own and walk.dice.random() < 0.5 else {}
        await play_through(walk, link, some_turns(walk), **hello)


@action(3)
async def solve_puzzles(walk):
    """The player's rating is let settle at once, so that the ladder has names."""
    person, place = anyone(walk), anywhere(walk)
    await walk.stage.db.write.all("UPDATE puzzle_ratings SET doubt = 100")
    board = await walk.command(person, place, "puzzle", game=a_mini(walk))
    await play(walk, person, board, some_turns(walk))
    for _ in range(2):
        board = await tap_something(walk, board, among=1)
    await walk.command(anyone(walk), place, "leaderboard", game="puzzles")


# Matches


@action(2)
async def race(walk):
    host, *rivals = walk.dice.sample(PEOPLE, 3)
    if not (card := offering(await walk.command(host, a_server(walk), "race", game=a_mini(walk)), "join")):
        return
    for rival in rivals:
        await walk.tap(rival, card, card.control("join"))
    if walk.dice.random() < 0.8:
        boards = await walk.tap(host, card, card.control("go"))
        for racer in walk.dice.sample([host, *rivals], 2):
            await play(walk, racer, boards, some_turns(walk))


@action(1)
async def win_a_race(walk):
    host, rival = await some_who_are_shown(walk, place := a_server(walk), 2)
    if card := offering(await walk.command(host, place, "race", game=a_mini(walk)), "join"):
        await walk.tap(rival, card, card.control("join"))
        await play(walk, rival, await walk.tap(host, card, card.control("go")))


@action(3)
async def challenge(walk):
    person = anyone(walk)
    await play(walk, person, await walk.command(person, a_server(walk), "challenge", game=a_mini(walk)))


@action(3)
async def take_a_challenge(walk):
    if card := one_of_the_latest(walk, on_screen(walk, lambda sight: sight.control("take"))):
        person = who_would_tap(walk, card)
        await play(walk, person, await walk.tap(person, card, card.control("take")), some_turns(walk))


# Any button


async def tap_something(walk, sights, among):
    if sight := one_of_the_latest(walk, [sight for sight in sights if harmless_controls(sight)], among):
        return await walk.tap(who_would_tap(walk, sight), sight, a_control(walk, sight))
    return []


@action(10)
async def follow_the_buttons(walk):
    sights = on_screen(walk, lambda sight: True)
    for _ in range(4):
        sights = await tap_something(walk, sights, among=6)


@action(6)
async def tap_old_messages(walk):
    for _ in range(3):
        await tap_something(walk, on_screen(walk, lambda sight: sight.game or not sight.viewer), among=1000)


@action(4)
async def tap_twice(walk):
    """The second tap is on the message as it was before the first."""
    if sight := one_of_the_latest(walk, on_screen(walk, lambda sight: sight.control("play") or sight.match)):
        control = walk.dice.choice([sight.control("play") or a_control(walk, sight), a_control(walk, sight)])
        for _ in range(2):
            await walk.tap(who_would_tap(walk, sight), sight, control)


@action(1)
async def tap_a_move_twice(walk):
    person = anyone(walk)
    board = await walk.command(person, anywhere(walk), "start", game=a_mini(walk))
    for _ in range(2):
        await tap_if_offered(walk, person, board, "play")


@action(2)
async def begin_to_give_up(walk):
    """The question is left on the screen, for some later tap."""
    if board := one_of_the_latest(walk, on_screen(walk, lambda sight: sight.control("menu"))):
        person = who_would_tap(walk, board)
        await tap_if_offered(walk, person, await tap_if_offered(walk, person, [board], "menu"), "give-up?")


@action(4)
async def look_something_up(walk):
    period = walk.dice.choice(["today", "yesterday", "week"])
    choices = [("leaderboard", {"period": period}), ("daily", {"day": "yesterday"}), ("stats", {})]
    name, options = walk.dice.choices(choices, [3, 3, 1])[0]
    await tap_something(walk, await walk.command(anyone(walk), anywhere(walk), name, **options), among=1)


@action(2)
async def switch_the_text_board(walk):
    person = anyone(walk)
    (panel,) = await walk.command(person, anywhere(walk), "settings")
    await walk.tap(person, panel, next(control for control in panel.controls if "text_board" in control))


@action(1)
async def ask_for_help(walk):
    await tap_something(walk, await walk.command(anyone(walk), anywhere(walk), "help"), among=1)


# Names


async def set_hidden(walk, person, place, command):
    (walk.memory.hidden.add if command == "hide" else walk.memory.hidden.discard)((person, place))
    await walk.command(MODERATOR, place, command, may_name=person, player=walk.stage.players[person, place].actor)
    await walk.wait(MINUTE + 1)


async def erase(walk, person):
    await tap_if_offered(walk, person, await walk.command(person, anywhere(walk), "forget"), "forget")
    await walk.wait(MINUTE + 1)


async def some_who_are_shown(walk, place, count):
    people = walk.dice.sample(PEOPLE, count)
    for person in people:
        if (person, place) in walk.memory.hidden:
            await set_hidden(walk, person, place, "unhide")
    return people


def someone_named(walk):
    name = one_of_the_latest(walk, [name for sight in on_screen(walk, lambda s: not s.viewer) for name in sight.names])
    return (name.person, name.place) if name else (anyone(walk), a_server(walk))


@action(2)
async def hide(walk):
    await set_hidden(walk, *someone_named(walk), "hide")


@action(1)
async def hide_a_mover(walk):
    """Who then moves again."""
    person, place = anyone(walk), a_server(walk)
    board = await walk.command(anyone(walk), place, "start", game=MINIS[0], together=True)
    board = await tap_if_offered(walk, person, board, "play")
    await set_hidden(walk, person, place, "hide")
    await tap_if_offered(walk, person, [walk.screens[sight.message.id] for sight in board if not sight.viewer], "play")


@action(4)
async def unhide(walk):
    if walk.memory.hidden:
        await set_hidden(walk, *walk.dice.choice(sorted(walk.memory.hidden)), "unhide")


@action(2)
async def forget(walk):
    """And come straight back, for a second go."""
    person, place = walk.dice.choice([someone_named(walk), *sorted(walk.memory.hidden)])
    await walk.command(person, anywhere(walk), "daily", game=MINIS[0])
    await erase(walk, person)
    await walk.command(person, place, "daily", game=MINIS[0])
    for action in ("take", "play"):
        public = on_screen(walk, lambda sight: not sight.viewer and sight.place == place)
        await tap_if_offered(walk, person, reversed(public), action)


@action(2)
async def change_a_nickname(walk):
    person, place = someone_named(walk)
    walk.stage.rename(person, place)
    await walk.command(person, place, "leaderboard")


@action(1)
async def change_a_nickname_and_use_an_earlier_link(walk):
    person, place = anyone(walk), a_server(walk)
    if link := await ask_for_a_link(walk, person, await walk.command(person, place, "start", game=a_mini(walk))):
        walk.stage.rename(person, place)
        await walk.command(person, place, "leaderboard")
        await play_through(walk, link, 50)
