"""The drop-down of languages, which a player's settings and a server's panel share."""

from collections.abc import Callable

from bot import ui
from language import Language, offered, tr


def language_picker(
    now: Language, action: Callable[[Language | None], str], *, is_automatic: bool = False
) -> list[ui.Component]:
    """Each language is listed by its own name. The globe lets a reader find the picker in any language."""
    # Note: {language} is a language's own name for itself, such as Español.
    current = tr("Automatic ({language})", language=now.name) if is_automatic else now.name
    options = [(language.name, action(language)) for language in offered()]
    return ui.selects(f"🌐 {current}", [(tr("Automatic"), action(None)), *options], name="languages")
