import re
import unicodedata

_INVISIBLE = ("Mn", "Cf")  # phones add emoji selectors to suits, and pasted text brings direction marks


def tidied(text: str) -> str:
    """Text in lower case, without the quotes, Markdown and invisible marks that come along when it is pasted."""
    visible = "".join(character for character in text if unicodedata.category(character) not in _INVISIBLE)
    return re.sub(r"""(?:[^\S\n]|[*_~|\\:`"'“”‘’«»])+""", " ", visible).strip().lower()
