"""Actions of a server's manager and of the host: the daily post, the champion's role, the clock and restores."""

from datetime import date
from math import inf

from tests.seams.actions import action, erase, forget, hide, set_hidden, some_who_are_shown, tap_something, unhide
from tests.seams.playing import (
    a_mini,
    a_move,
    a_server,
    anyone,
    moves_to_win,
    offering,
    on_screen,
    play,
    tap_if_offered,
    type_a_win,
)
from tests.seams.stage import MINIS, MODERATOR
from tests.seams.walk import DAY, MINUTE


def a_channel(walk, place):
    return walk.dice.choice(walk.stage.channels[place])


async def post_and_ping(walk, place, hour=0):
    await walk.command(MODERATOR, place, "daily-post", channel=a_channel(walk, place), hour=hour, zone="UTC")
    (panel,) = await walk.command(MODERATOR, place, "setup")
    await walk.pick(panel, "mention", walk.stage.roles[place])


# The daily post


@action(2)
async def set_the_daily_post(walk):
    place = a_server(walk)
    options = {"off": True} if walk.dice.random() < 0.25 else {"channel": a_channel(walk, place)}
    await walk.command(MODERATOR, place, "daily-post", **options)


@action(2)
async def work_the_panel(walk):
    place = a_server(walk)
    (panel,) = await walk.command(MODERATOR, place, "setup")
    await walk.pick(panel, "mention", walk.stage.roles[place])
    for _ in range(2):
        await tap_something(walk, [walk.screens[panel.message.id]], among=1)


@action(1)
async def move_the_post_before_its_hour(walk):
    (person,) = await some_who_are_shown(walk, place := a_server(walk), 1)
    sights = await walk.command(MODERATOR, place, "daily-post", channel=a_channel(walk, place), hour=6, zone="UTC")
    await tap_if_offered(walk, person, sights + on_screen(walk, lambda one: one.place == place), "remind")
    await walk.wait_for_midnight()
    for channel in walk.stage.channels[place]:
        await walk.command(MODERATOR, place, "daily-post", channel=channel)
    assert not walk.pings[place, walk.today]
    await walk.wait(6 * 60 * MINUTE)
    assert walk.pings[place, walk.today] == 1, "a post that was moved before its hour dropped its pings"


@action(1)
async def choose_a_late_hour(walk):
    """A post at that hour would leave one hour to play, so it comes when the day opens."""
    place = a_server(walk)
    await post_and_ping(walk, place, hour=23)
    await walk.wait_for_midnight()
    assert walk.pings[place, walk.today] == 1, "a late hour's post did not come when the day opened"


@action(1)
async def ask_for_a_reminder_with_the_post_off(walk):
    person, place = anyone(walk), a_server(walk)
    await post_and_ping(walk, place)
    post = on_screen(walk, lambda sight: sight.place == place and sight.control("remind"))[-1:]
    await walk.command(MODERATOR, place, "daily-post", off=True)
    for answer in await tap_if_offered(walk, person, post, "remind"):
        assert "will mention you" not in answer.text, f"a post that is off promises a mention: {answer.text}"
        walk.reached["a reminder asked of a post that is off"] += "post is off" in answer.text


@action(1)
async def let_a_server_go_quiet(walk):
    place = a_server(walk)
    await post_and_ping(walk, place)
    for _ in range(9):  # A reminder runs out after a number of posts, so each day needs its post.
        await walk.wait_for_midnight()
    assert not walk.pings[place, walk.today], "a server in which nobody has played for a week is pinged"
    await play(walk, person := anyone(walk), await walk.command(person, place, "daily", game=MINIS[0]), 1)
    await walk.wait_for_midnight()
    assert walk.pings[place, walk.today] == 1, "the pings did not come back when someone played"


async def waste_a_move(walk, person, board):
    """Play well until a move is offered that makes the win longer, and make that move."""
    while not (slip := await a_move(walk, board, lambda was, now: moves_to_win(was) < moves_to_win(now) < inf)):
        good = await a_move(walk, board, lambda was, now: now.position.cards_left and moves_to_win(now) < inf)
        if not good or board.game.revision > 8:
            return
        await walk.tap(person, board, good)
        board = walk.screens[board.message.id]
    await walk.tap(person, board, slip)


@action(1)
async def make_one_mistake_together(walk):
    """Two players make it and win, and on the next day three. The post may name only the second day's move."""
    place = a_server(walk)
    await post_and_ping(walk, place)
    for count in (2, 3):
        await walk.wait_for_midnight()
        for person in await some_who_are_shown(walk, place, count):
            board = offering(await walk.command(person, place, "daily", game=MINIS[0]), "play")
            await waste_a_move(walk, person, board)
            await type_a_win(walk, person, board)
        await tap_if_offered(walk, person, await walk.command(person, place, "daily", game=MINIS[0]), "share")
    await walk.wait_for_midnight()


# The champion's role


async def award_the_role(walk, place):
    (panel,) = await walk.command(MODERATOR, place, "setup")
    if "award:True" in panel.controls:
        await walk.tap(MODERATOR, panel, "award:True")


@action(2)
async def award_the_role_and_perhaps_delete_it(walk):
    await award_the_role(walk, place := a_server(walk))
    if walk.dice.random() < 0.3:
        (role,) = walk.stage.champion_roles(place)
        walk.stage.env.backend.delete_role(walk.stage.servers[place].id, role)
        await walk.stage.env.settle()
    await walk.wait(MINUTE + 1)


@action(1)
async def win_the_crown_by_a_second_daily(walk):
    """Two players are level on points. Then the champion leaves the boards while the bot may not manage roles."""
    await award_the_role(walk, place := a_server(walk))
    await walk.wait_for_midnight(days=7 - date.fromisoformat(walk.today).weekday())
    rival, champion = await some_who_are_shown(walk, place, 2)
    for person, game in (rival, MINIS[0]), (champion, MINIS[0]), (champion, "wildflower"):
        await type_a_win(walk, person, offering(await walk.command(person, place, "daily", game=game), "play"))
    await walk.wait_for_midnight(days=7)
    assert list(walk.stage.champion_roles(place).values()) == [{champion}], "the tie-break did not decide the crown"
    async with walk.stage.refusing_roles(place):
        await (erase(walk, champion) if walk.dice.random() < 0.5 else set_hidden(walk, champion, place, "hide"))
    assert list(walk.stage.champion_roles(place).values()) == [{champion}], "the removal was never refused"
    await walk.wait(5 * MINUTE)


# The clock and the host


@action(2)
async def wait_a_while(walk):
    await walk.wait(walk.dice.choice([2, 6, 11, 200]) * MINUTE)


@action(7)
async def sleep_past_midnight(walk):
    await walk.wait(DAY - walk.stage.now % DAY + walk.dice.choice([0, 0, 12 * 60 * MINUTE, DAY]))


@action(1)
async def restart(walk):
    await walk.restart()


@action(1)
async def come_back_with_a_slow_clock(walk):
    """After a day offline. The daily that was left open must stay closed."""
    person, place = anyone(walk), a_server(walk)
    board = await walk.command(person, place, "daily", game=MINIS[0])
    await walk.restart(2 * DAY)
    await walk.restart(-2 * DAY)
    await play(walk, person, board)
    await walk.restart(2 * DAY)


@action(3)
async def back_up_or_restore(walk):
    """A restore always loses a lobby and a game. Others then begin, and what it lost is tapped."""
    if not walk.backup:
        walk.back_up()
        walk.first_after_backup = await begin_a_lobby_and_a_game(walk, "Ann")
        return
    await do_what_a_restore_must_keep(walk)
    await walk.restore()
    await walk.wait(MINUTE + 1)
    lost = on_screen(walk, lambda sight: sight.game and walk.ledger.games.get(sight.game.id) != sight.game)
    lost += on_screen(walk, lambda sight: sight.match and sight.match.id not in walk.ledger.matches)
    await begin_a_lobby_and_a_game(walk, walk.dice.choice(["Ann", "Bob"]))
    for sight in walk.first_after_backup + walk.dice.sample(lost, min(len(lost), 6)):
        await tap_something(walk, [sight], among=1)


async def do_what_a_restore_must_keep(walk):
    place = a_server(walk)
    await award_the_role(walk, place)
    await walk.command(MODERATOR, place, "daily-post", channel=a_channel(walk, place), hour=0, zone="UTC")
    await walk.dice.choice([hide, unhide])(walk)
    await forget(walk)
    await walk.wait(DAY - walk.stage.now % DAY + MINUTE + 1)
    walk.reached["a restore after a post"] += (place, walk.today) in walk.posts.values()


async def begin_a_lobby_and_a_game(walk, person):
    lobby = await walk.command(person, a_server(walk), "race")
    return lobby + await walk.command(person, a_server(walk), "start", game=a_mini(walk))


@action(1)
async def keep_boards_to_one_channel(walk):
    """The choice is taken back at the end, since other actions count on public boards."""
    place, person = a_server(walk), anyone(walk)
    (panel,) = await walk.command(MODERATOR, place, "setup")
    await walk.pick(panel, "public-in", walk.stage.channels[place][-1])
    for name, options in [("start", {"game": a_mini(walk)}), ("resume", {}), ("race", {})]:
        sights = await walk.command(person, place, name, **options)
        assert all(sight.viewer for sight in sights), f"{name} was answered in public outside the public channels"
    (panel,) = await walk.command(MODERATOR, place, "setup")
    await tap_if_offered(walk, MODERATOR, [panel], "public-in")
