"""Fitting buttons into rows that do not wrap on a phone."""

from functools import lru_cache
from typing import Any, Generic, TypeVar

from discord.ui import Button

Key = TypeVar("Key")

MOST_IN_A_ROW = 3
# These widths are in pixels, on a phone that is 390 wide.
ROW_WIDTH, GAP = 309, 8
NARROWEST, PADDING, EMOJI_WIDTH = 60, 24, 24
USUAL_LETTER = 8
LETTERS = {
    letter: width
    for width, letters in {
        0: "\ufe0e",
        4: " ,.'fijlt",
        5: "r",
        7: "↑↓cksvxyJ",
        9: "♥",
        10: "♣wABEKPSVXY",
        12: "mCDGHMNOQRU",
        14: "→…W",
        20: "💡",
    }.items()
    for letter in letters
}


class Row(Generic[Key]):
    def __init__(self) -> None:
        self.buttons: dict[Key, Button[Any]] = {}
        self._room = ROW_WIDTH + GAP

    @property
    def has_room(self) -> bool:
        return len(self.buttons) < MOST_IN_A_ROW

    def take(self, key: Key, button: Button[Any]) -> bool:
        """Adds the button, or returns False if there is no room for it."""
        needed = button_width(button.label, bool(button.emoji)) + GAP
        if fits := not self.buttons or (self.has_room and needed <= self._room):
            self.buttons[key], self._room = button, self._room - needed
        return fits


@lru_cache(maxsize=4096)
def button_width(label: str, has_emoji: bool) -> int:
    return max(NARROWEST, PADDING + EMOJI_WIDTH * has_emoji + sum(LETTERS.get(each, USUAL_LETTER) for each in label))
