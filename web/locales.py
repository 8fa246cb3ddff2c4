"""Languages as browsers name them."""

from language import ENGLISH, Language, current, language_for

MOST_WISHES = 8


def asked_for(accept_language: str) -> Language:
    """The first that there is. Browsers list the best first."""
    for wish in accept_language.split(",")[:MOST_WISHES]:
        code = wish.partition(";")[0].strip()
        if (language := language_for(code)) is not ENGLISH or code.partition("-")[0] == "en":
            return language
    return ENGLISH


def spoken_tag() -> str:
    return current().code.replace("_", "-")
