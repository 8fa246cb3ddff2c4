"""Converts between our languages and the tags that browsers use for them."""

from language import ENGLISH, Language, current, language_for

MOST_TAGS = 8


def asked_for(accept_language: str) -> Language:
    """Picks the first language in the header that we speak. Browsers list the user's favourite first."""
    for tag in accept_language.split(",")[:MOST_TAGS]:
        code = tag.partition(";")[0].strip()
        if (language := language_for(code)) is not ENGLISH or code.partition("-")[0] == "en":
            return language
    return ENGLISH


def spoken_tag() -> str:
    return current().code.replace("_", "-")
