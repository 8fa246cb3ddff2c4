"""Discord's locales."""

import discord

from language import ENGLISH, Language, language_for


def reported_language(guild: discord.Guild | None, locale: discord.Locale | None) -> Language | None:
    """Discord calls every server English that is not a Community."""
    language = language_for(locale.value) if locale else ENGLISH
    return language if language is not ENGLISH or (guild and "COMMUNITY" in guild.features) else None
