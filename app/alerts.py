"""Telling the application's owner in a direct message when something is wrong, once, and again when it is over."""

import logging
from math import inf
from secrets import token_hex
from time import monotonic

import discord

from app.vitals import Vitals
from bot.answering.view import PartsView
from bot.posting import explained
from bot.reply import note
from play.server.troubles import Failure, Refused, Trouble

log = logging.getLogger(__name__)

UNHEALTHY_SECONDS = 300
REFUSAL_PAUSE = 3600
UNHEALTHY, BACKUP = "unhealthy", "backup"  # These names are stored.
_OVER = {UNHEALTHY: "✅ I am healthy again.", BACKUP: "✅ The daily backup is no longer failing."}
_FOOTNOTE = (
    "-# You own this bot. Its log and `solitaire status` say more, and `SOLITAIRE_ALERTS=off` stops these messages."
)


class Alerts:
    def __init__(self, client: discord.Client, vitals: Vitals) -> None:
        self._client, self._vitals = client, vitals
        self._unhealthy_since, self._next_try = inf, monotonic()
        self._nonces: dict[str, str] = {}

    async def keep_owner_told(self) -> None:
        """What the owner has been told is in the vitals, so a restart repeats nothing."""
        troubles, backup_failure = self._vitals.troubles, self._vitals.backup_failure
        self._unhealthy_since = min(self._unhealthy_since, monotonic()) if troubles else inf
        if not troubles:
            await self._clear(UNHEALTHY)
        elif monotonic() - self._unhealthy_since >= UNHEALTHY_SECONDS:
            await self._warn(UNHEALTHY, " ".join(["I have been unhealthy for five minutes.", *troubles]))
        if backup_failure:
            await self._warn(BACKUP, f"The daily backup failed, and I will try again each hour. {backup_failure}")
        else:
            await self._clear(BACKUP)

    async def _warn(self, subject: str, words: str) -> None:
        warning = f"⚠️ {discord.utils.escape_markdown(words)}\n{_FOOTNOTE}"
        if subject not in self._vitals.told and await self._send(subject, warning):
            self._vitals.told.append(subject)

    async def _clear(self, subject: str) -> None:
        if subject in self._vitals.told and await self._send(subject, _OVER[subject]):
            self._vitals.told.remove(subject)

    async def _send(self, subject: str, words: str) -> bool:
        if not (application := self._client.application) or monotonic() < self._next_try:
            return False
        # A team's application has a pretend user as its owner.
        owner = (application.team and application.team.owner_id) or application.owner.id
        nonce = self._nonces.setdefault(subject, token_hex(8))  # Discord then drops a retry that was not needed.
        try:
            with explained(Trouble.REFUSED):
                channel = await self._client.create_dm(discord.Object(owner))
                await channel.send(view=PartsView(note(words).parts), nonce=nonce)
        except Failure as failure:
            is_refused = isinstance(failure, Refused)
            self._next_try = monotonic() + (REFUSAL_PAUSE if is_refused else failure.retry_after)
            remedy = " They must share a server with the bot, and allow direct messages from it." if is_refused else ""
            log.warning("The owner could not be told. %s%s", failure, remedy)
            return False
        del self._nonces[subject]
        return True
