"""Several players at once, between the real process and the stand-in."""

import asyncio
from dataclasses import replace

import pytest
from discord import ChannelType, Permissions

from app.demo.guild import locales
from engine.rules.catalogue import MINI_WILDFLOWER
from engine.rules.game import Game
from engine.rules.moves import format_line, parse_line
from engine.rules.plans import next_decision, rest_of
from stand_in import faults
from stand_in.payloads import Place, server_id
from stand_in.player import Player, state_of
from stand_in.process import launch, until
from stand_in.storage import query

pytestmark = pytest.mark.slow


async def start_race(discord, place, count):
    players = [Player(discord, replace(place, name=f"Racer{number}")) for number in range(count)]
    opened = await players[0].command("race")
    card, joins = opened.original, [opened]
    for player in players[1:]:
        joins.append(await player.tap("join", card))
    await until(lambda: all(join.follow_ups for join in joins))
    await players[0].tap("go", card)
    await until(lambda: all(join.follow_ups[0].deleted for join in joins))  # each seat, once its board has come
    for player, join in zip(players, joins, strict=True):
        player.board = join.follow_ups[1]
    return card, players


def taps_to_win(database):
    ((deal, written),) = query(database, "SELECT deal, line FROM rounds JOIN deals USING (game, deal)")
    game, line, taps = Game.start(MINI_WILDFLOWER, int(deal)), parse_line(written), []
    while game.position.cards_left:
        taps.append(decision := next_decision(game.rules, game.position, rest_of(line, game)))
        game = game.play(decision)
    return list(map(format_line, taps))


async def race_on(player, taps, until_turn):
    while (state := state_of(player.board))[1] < until_turn:
        await player.tap(f"play:{state[0]}:{state[1]}:{taps[state[1]]}")


@pytest.mark.parametrize(("told", "untold"), [(0, 0), (0, 6), (2, 2)])
async def test_a_crash_at_the_finish_loses_no_move_and_declares_one_winner(discord, database, told, untold):
    """Some racers have been told of their finish, some finishes are saved but untold, and the rest are to come."""
    holds = [faults.Hold(applied=False) for _ in range(untold)]
    async with launch(discord, database) as bot:
        card, players = await start_race(discord, Place(), 6)
        taps = taps_to_win(database)
        await asyncio.gather(*(race_on(player, taps, len(taps) - 1) for player in players))
        await asyncio.gather(*(race_on(player, taps, len(taps)) for player in players[:told]))
        discord.faults["answer"].extend(holds)
        finishes = [asyncio.create_task(race_on(player, taps, len(taps))) for player in players[told : told + untold]]
        await until(lambda: all(hold.reached.is_set() for hold in holds))
        await bot.kill()
    for finish, hold in zip(finishes, holds, strict=True):
        finish.cancel()
        hold.released.set()
    stored = dict(query(database, "SELECT id, revision FROM games"))
    assert all(stored[game] >= shown for game, shown in (state_of(player.board) for player in players))
    ((last_move_at,),) = query(database, "SELECT max(touched_at) FROM games")
    async with launch(discord, database, now=last_move_at):
        await asyncio.gather(*(race_on(player, taps, len(taps)) for player in players))
        await until(lambda: card.text.count(" moves") == 6)
    assert sorted(query(database, "SELECT finished FROM entrants")) == [(place,) for place in range(1, 7)]
    (winner,) = (player for player in players if "You won the race" in player.board.text)
    assert f"{winner.place.name} wins!" in card.text


@pytest.mark.parametrize(
    "place",
    [
        pytest.param(Place(kind=ChannelType.public_thread), id="thread"),
        pytest.param(Place(None, ChannelType.group, user_install=True), id="group DM"),
        pytest.param(Place(server_id(3), user_install=True), id="user install"),
    ],
)
async def test_a_card_keeps_up_anywhere_and_any_tap_mends_one_whose_token_has_run_out(bot, discord, place):
    card, (first, second) = await start_race(discord, place, 2)
    taps = taps_to_win(bot.database)
    for action in ("menu", "give-up?", "give-up:"):
        await second.tap(action)
    await until(lambda: "Racer1 · gave up" in card.text)
    discord.clock.skip(16 * 60)
    await race_on(first, taps, len(taps))
    if not place.user_install:
        await until(lambda: "Racer0 wins!" in card.text)
    await second.tap("my-board", card)
    await until(lambda: "Racer0 wins!" in card.text)
    assert "ERROR" not in bot.log


async def test_a_lobby_that_discord_keeps_private_is_withdrawn(bot, discord):
    muted = Place(user_install=True, permissions=Permissions(view_channel=True, send_messages=True))
    opened = await Player(discord, muted).command("race")
    await until(lambda: "Only you can see" in opened.text)
    assert len(opened.follow_ups) == 1 and not query(bot.database, "SELECT * FROM matches")


@pytest.mark.parametrize(("action", "movers"), [("play", 2), ("undo", 1)])
async def test_simultaneous_taps_on_a_shared_board_make_one_move(bot, discord, action, movers):
    starter = Player(discord)
    board = (await starter.command("start", game="buffalo-bill", together=True)).message
    for _ in range(3):
        await starter.tap("play", board)
    query(bot.database, "UPDATE games SET touched_at = touched_at - 60")  # another's turn cannot be undone at once
    others, seen = [Player(discord, starter.place) for _ in range(8)], board.snapshot()
    taps = await asyncio.gather(*(other.tap(action, seen) for other in others))
    assert all(tap.acknowledged.is_set() or tap.rejected for tap in taps)
    await until(lambda: state_of(board)[1] == 4)
    assert query(bot.database, "SELECT revision, (SELECT count(*) FROM movers) FROM games") == [(4, movers)]


async def test_a_server_that_granted_no_attach_files_keeps_its_post(discord, database):
    query(database, "INSERT INTO post_settings (server, channel) VALUES (?, 5)", server_id(0))
    discord.channels[5].bot_permissions = Permissions(view_channel=True, send_messages=True)
    async with launch(discord, database):
        (post,) = await until(lambda: discord.posts)
        await until(lambda: query(database, "SELECT 1 FROM posts WHERE message"))
        assert "Attach Files" in (await Player(discord).command("daily-post")).text
    assert "Mini Wildflower" in post.message.text and not post.message.files


async def test_taps_in_six_languages_at_the_same_moment_do_not_mix(discord, bot):
    async def play(locale):
        player = Player(discord, Place(name="Ann"), locale=locale)
        await player.start("mini-wildflower")
        for _ in range(3):
            await player.move()
        return [exchange.text for exchange in player.history]

    alone = [await play(locale) for locale in locales()]
    assert len({texts[0] for texts in alone}) == len(locales()) == 6
    assert await asyncio.gather(*(play(locale) for _ in range(4) for locale in locales())) == alone * 4
