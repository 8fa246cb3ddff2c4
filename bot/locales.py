"""Reading Discord's locales, and translating the slash command for them."""

import discord
from discord import app_commands

from language import ENGLISH, Language, language_for

_NAMES = "group_name", "command_name", "parameter_name"


def reported_language(guild: discord.Guild | None, locale: discord.Locale | None) -> Language | None:
    """Returns the server's language, or None if it has none: Discord reports English for all but Community servers."""
    language = language_for(locale.value) if locale else ENGLISH
    return language if language is not ENGLISH or (guild and "COMMUNITY" in guild.features) else None


class CommandTranslator(app_commands.Translator):
    """Translates descriptions and choices. Commands keep their English names, so that one manual serves everyone."""

    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        words = language_for(locale.value).translations.gettext(string.message)
        return None if words == string.message or context.location.name in _NAMES else words
