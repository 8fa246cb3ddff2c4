"""The drop-down of languages."""

from collections.abc import Callable

from bot import ui
from language import Language, offered, tr


def language_picker(now: Language, action: Callable[[Language | None], str]) -> list[ui.Component]:
    """Each is named in itself, and the globe leads back from one that the reader does not know."""
    options = [(language.name, action(language)) for language in offered()]
    return ui.selects(f"🌐 {now.name}", [*options, (tr("Automatic"), action(None))], name="languages")
