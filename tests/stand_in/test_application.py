from stand_in.payloads import server_id
from stand_in.server import TOKEN
from tests.stand_in.puppet import Puppet, refused, row

PNG = b"\x89PNG\r\n\x1a\n"


async def test_a_button_can_show_an_emoji_only_while_it_exists(bot):
    emoji = await bot.create_application_emoji(name="AS", image=PNG)
    with refused(50035):
        await bot.create_application_emoji(name="AS", image=PNG)
    assert await bot.fetch_application_emojis() == [emoji]
    await bot.post(row("a", emoji={"id": emoji.id}))
    await emoji.delete()
    with refused(50035):
        await bot.post(row("a", emoji={"id": emoji.id}))


async def test_ready_lists_the_servers(discord):
    discord.gateway.servers = {server_id(1), server_id(2)}
    async with Puppet(discord) as bot:
        await bot.login(TOKEN)
        await bot.join()
        assert {server.id for server in bot.guilds} == discord.gateway.servers
