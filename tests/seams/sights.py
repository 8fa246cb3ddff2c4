"""What players are shown: a message as it was last written, or a frame from the table's socket."""

import json
import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from tests.bot.world import walk
from tests.language.pseudo import revealed
from tests.seams.ledger import Ledger

PEOPLE, SERVERS, DM = ("Ann", "Bob", "Cat", "Dan"), ("North", "South"), "Home"
IN_ENGLISH = "Dan", "South"  # the others have the pseudo-language
NAME = re.compile(rf"({'|'.join(PEOPLE)})({'|'.join([*SERVERS, DM])})(\d+)")
_READ = "content|label|placeholder|description|said|aloud|turn|facts|title|asked|headline|lines|summary|refused|closed"
_ON_A_CARD = re.compile(r"(?:take|practise|join|leave|go|my-board|rematch|standings|rounds|run-again):(\d+)(?::\w+)?")


class Name(NamedTuple):
    """Nobody has the same name twice, so each tells whose it is, where it belongs and how old it is."""

    person: str
    place: str
    number: int

    def __str__(self):
        return f"{self.person}{self.place}{self.number}"


def names_in(text):
    return [Name(person, place, int(number)) for person, place, number in NAME.findall(text)]


@dataclass
class Sight:
    place: str
    viewer: str | None  # unless it is public
    text: str  # all of it, with its buttons' ids and its pictures' descriptions, in English
    ledger: Ledger  # as it was then
    message: object = None
    components: list = field(default_factory=list)
    is_lost_by_a_restore: bool = False

    def __post_init__(self):
        self.as_written, self.text = self.text, revealed(self.text)

    @cached_property
    def names(self):
        return names_in(self.text)

    @property
    def words(self):
        """All that is there to be read, as it was written."""
        found = re.findall(rf'"(?:{_READ})": ?("(?:[^"\\]|\\.)*"|\[".*?"\])', self.as_written)
        return [" ".join(said) if isinstance(said, list) else said for said in map(json.loads, found)]

    @cached_property
    def controls(self):
        """The id of each button and option that can be tapped, with that of its drop-down if it has one."""
        parts = [part for part in walk(self.components) if "custom_id" in part and not part.get("disabled")]
        buttons = {part["custom_id"]: None for part in parts if "label" in part or "emoji" in part}
        return buttons | {option["value"]: part["custom_id"] for part in parts for option in part.get("options", [])}

    def control(self, action):
        return next((control for control in self.controls if control.split(":")[0] == action), None)

    @cached_property
    def match(self):
        """Whose card this is."""
        found = next(filter(None, map(_ON_A_CARD.fullmatch, self.controls)), None)
        return self.ledger.matches.get(int(found[1])) if found else None

    @cached_property
    def game(self):
        """Whose board, or review, this is."""
        ids = re.findall(
            r'"(?!page|past|try-puzzle|end|plan|open-plan|play-round|standings|round|run-again|winners|deal|same-deal|forget)[a-z?!-]+(?::|":)(\d+)',
            self.text,
        )
        games = (self.ledger.games.get(int(id)) for id in ids)
        return None if self.match else next(filter(None, games), None)

    @property
    def revision(self):
        """Return the revision of the game that a board shows."""
        found = self.game and re.search(rf'"[a-z?!-]+:{self.game.id}:(\d+)|"revision": ?(\d+)', self.text)
        return int(found[1] or found[2]) if found else None

    @property
    def is_panel(self):
        return "Hidden players" in self.text

    @property
    def is_share(self):
        return not (self.viewer or self.is_post) and "Play today's deal" in self.text

    @property
    def is_post(self):
        return bool(self.message) and self.message.interaction_metadata is None and not self.is_announcement

    @property
    def is_announcement(self):
        is_of_a_tournament = self.control("play-round") or self.control("run-again")
        return bool(is_of_a_tournament) and self.message.interaction_metadata is None
