"""The direct messages to the owner, against the stand-in."""

from types import SimpleNamespace

import pytest
from discord import Client, Intents

from app import alerts
from app.alerts import REFUSAL_PAUSE, UNHEALTHY_SECONDS, Alerts
from app.vitals import Vitals
from stand_in.faults import hang_up, refuse
from stand_in.server import TOKEN
from tests.app.test_setup import discord  # noqa: F401

TEAMS_OWNER = 77


@pytest.fixture
async def watched(discord, monkeypatch):  # noqa: F811
    async def after(seconds):
        watched.now += seconds
        await keeper.keep_owner_told()
        return [message.text for message in discord.channels[TEAMS_OWNER].messages.values()]

    watched = SimpleNamespace(now=0, vitals=Vitals(), after=after, faults=discord.faults["post"])
    monkeypatch.setattr(alerts, "monotonic", lambda: watched.now)
    team = {"id": "5", "name": "Hosts", "icon": None, "members": [], "owner_user_id": str(TEAMS_OWNER)}
    discord.application.info["team"] = team
    async with Client(intents=Intents(guilds=True)) as client:
        await client.login(TOKEN)
        keeper = Alerts(client, watched.vitals)
        yield watched


async def test_trouble_is_told_only_once_it_has_lasted_five_minutes(watched):
    for troubles in (["It rains."], [], ["It *snows*."]):
        watched.vitals.troubles = troubles
        assert not await watched.after(30) and not await watched.after(UNHEALTHY_SECONDS - 1)
    (warning,) = await watched.after(1)
    assert r"It \*snows\*." in warning and await watched.after(10**6) == [warning]
    watched.vitals.troubles = []
    assert await watched.after(30) == await watched.after(30) == [warning, "✅ I am healthy again."]


async def test_a_refused_message_waits_an_hour_and_a_lost_receipt_repeats_nothing(watched, caplog):
    watched.vitals.backup_failure = "The disk is full."
    watched.faults.extend([refuse(403, 50007), hang_up(applied=True)])
    assert not await watched.after(0) and not await watched.after(REFUSAL_PAUSE - 1)
    assert "allow direct messages" in caplog.text
    await watched.after(1)
    (warning,) = await watched.after(30)
    assert "The disk is full." in warning and watched.vitals.told == [alerts.BACKUP]
