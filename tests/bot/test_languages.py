"""Who reads which language. The walk of the seams checks that nothing is left in English."""

import discord
import pytest

from bot.locales import CommandTranslator
from language import offered
from tests.games import FULL_GAMES
from tests.language.pseudo import LOCALE, english_in

NAMES = "Alice|Bob|Mod"


def is_english(screen):
    return bool(english_in(screen.text, NAMES))


@pytest.fixture
def foreigner(world, alice, pseudo):
    world.locales[alice.id] = LOCALE
    return alice


@pytest.fixture
def manager(world):
    return world.join("Mod", manage_guild=True)


async def test_a_public_board_speaks_its_players_language_and_a_refusal_its_readers(foreigner, bob):
    board, _ = await foreigner.start()
    assert not board.private and not is_english(board)
    assert "someone else's" in (await board.seen_by(bob).tap_first_move()).text
    assert not is_english(board)


async def test_no_cache_gives_one_languages_picture_to_another(foreigner, bob):
    screens = [await player.command("rules") for player in [foreigner, bob] * 2]
    assert [is_english(screen) for screen in screens] == [False, True] * 2
    assert len({await screen.download() for screen in screens}) == 2


async def test_a_players_choice_goes_before_discords_until_they_erase_it(world, foreigner):
    settings = await foreigner.command("settings")
    assert is_english(await settings.tap("English"))
    assert not is_english(await settings.tap("Automatic"))
    await settings.tap("English")
    await world.restart()
    assert is_english(await foreigner.in_dm().command("help"))
    await (await foreigner.command("forget")).tap("Delete everything")
    assert not is_english(await foreigner.command("help"))


async def test_what_is_everyones_is_english_until_a_server_has_a_language(foreigner):
    card = await foreigner.command("race")
    assert is_english(card) and not is_english(card.also[0])
    assert is_english((await foreigner.start(together=True))[0])


async def test_a_server_begins_with_its_first_managers_language(world, pseudo, manager, bob):
    await world.set_dailies()
    world.locales[manager.id] = LOCALE
    await manager.command("daily-post", channel=world.server.general)
    assert is_english(await world.join("Another", manage_guild=True).command("setup"))
    assert not is_english(bob.posts()[0]) and not is_english(await bob.command("race"))
    assert is_english(await world.join(bob, world.add_server("Elsewhere")).command("race"))


async def test_a_managers_choice_goes_before_a_communitys_own_and_redraws_the_post(world, pseudo, manager, bob):
    await world.set_dailies()
    world.community_locales[world.server.id] = LOCALE
    assert not is_english(await bob.command("race"))
    panel = await manager.command("daily-post", channel=world.server.general)
    (post,) = bob.posts()
    assert is_english(panel) and not is_english(post)

    await panel.tap("English")
    world.now += 61
    await world.bot.keep_posts_up()
    assert is_english(post) and is_english(await bob.command("challenge"))


async def test_a_community_that_changes_its_language_is_followed_unasked(world, pseudo, manager):
    await world.set_dailies()
    await manager.command("daily-post", channel=world.server.general)
    await world.bot.get_guild(world.server.id).edit(preferred_locale=discord.Locale(LOCALE))
    await world.env.settle()
    world.now += 61
    await world.bot.keep_posts_up()
    assert not is_english(manager.posts()[0])


async def test_only_a_manager_chooses_the_servers_language(pseudo, bob):
    assert "Manage Server" in (await bob.send_id(f"server-language:{LOCALE}")).text
    assert is_english(await bob.command("race"))


async def test_a_card_keeps_the_servers_language_when_it_is_redrawn_after_a_restart(world, pseudo, manager, bob):
    await (await manager.command("setup")).tap(pseudo.name)
    card = await bob.command("race")
    before = card.text
    await world.restart()
    await manager.command("hide", player=bob.actor)
    await world.redrawn()
    assert card.text != before and not is_english(card)


async def test_commands_keep_their_names_and_translate_the_rest_within_discords_limits(world):
    (command,) = world.bot.tree.get_commands()
    payload = await command.get_translated_payload(world.bot.tree, CommandTranslator())

    def size(part):
        """Discord counts the longest form of each."""
        texts = [
            [part.get(field, ""), *part.get(f"{field}_localizations", {}).values()] for field in ("name", "description")
        ]
        if "description" in part:
            assert not part.get("name_localizations")
            assert len(part["description_localizations"]) >= len(offered()) - 1, part["description"]
        inner = sum(map(size, [*part.get("options", []), *part.get("choices", [])]))
        return inner + len(part.get("value", "")) + sum(max(map(len, forms)) for forms in texts)

    assert size(payload) <= 8000
    (start,) = [option for option in payload["options"] if option["name"] == "start"]
    (difficulty,) = [option for option in start["options"] if option["name"] == "difficulty"]
    assert difficulty["choices"][0]["name_localizations"]["de"] == "Leicht"


async def test_a_shared_boards_labels_can_be_typed_by_a_player_of_another_language(world, manager, bob):
    await (await manager.command("setup")).tap("Español")
    world.locales[bob.id] = "pl"
    board, _ = await bob.start("buffalo-bill", together=True)
    board = await bob.command("move", moves=board.options[0][1]["label"])
    assert (await board.saved()).game.turns == 1
    assert (await (await bob.command("move", moves="Deshacer")).saved()).game.turns == 0


@pytest.mark.parametrize("language", offered()[1:], ids=lambda language: language.code)
async def test_the_wordiest_messages_keep_within_discords_limits(world, alice, language):
    """simcord refuses a message that does not."""
    await (await alice.command("settings")).tap(language.name)
    for game in FULL_GAMES:
        (picture,) = (await alice.command("rules", game=game)).pictures
        assert len(picture["description"]) <= 1024
    await (await alice.command("settings")).use("set:text_board:True")
    board, _ = await alice.start("little-billie")
    assert board.plays and len(board.text) < 3500  # which leaves room for a review's words
