"""The words that a player can type in place of a move."""

from typing import Literal

from engine.pasted import synonyms, tidied
from language import tr, tr_as

_UNDO, _REDO = ("undo", "back", "go back", "take back", "u"), ("redo", "forward")


def undo_or_redo(text: str) -> Literal["undo", "redo"] | None:
    """Tells whether the whole text asks for an undo or a redo, in English or in the reader's language."""
    typed = tidied(text).strip(" .!¡")
    # Note: Every word or phrase, with commas between them, that a player may type to take a move back.
    if typed in (*_UNDO, tidied(tr("Undo")), *synonyms(tr_as("typed in a move", "undo, take back"))):
        return "undo"
    # Note: Every word or phrase, with commas between them, that a player may type to play an undone move again.
    if typed in (*_REDO, tidied(tr("Redo")), *synonyms(tr_as("typed in a move", "redo"))):
        return "redo"
    return None
