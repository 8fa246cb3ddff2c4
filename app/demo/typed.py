"""Reading a command that was typed in full. Options may be named, as in `game:wildflower`, or left to be recognised."""

import re
from dataclasses import dataclass, field
from difflib import get_close_matches

from discord import AppCommandOptionType

from app.demo.commands import Choice, Command, Option
from engine.errors import Refusal
from stand_in.payloads import Json

OPTION_NAME = re.compile(r"(?<!\S)([a-z][a-z_-]+):", re.ASCII | re.IGNORECASE)
LONGEST_CHOICE = 8  # No choice has more words than this.


@dataclass
class Draft:
    """A command, and as much as has been understood of its options."""

    command: Command
    given: dict[str, Choice] = field(default_factory=dict)
    loose: list[str] = field(default_factory=list)  # No option has taken these words yet.

    @property
    def unfilled(self) -> list[Option]:
        return [option for name, option in self.command.options.items() if name not in self.given]

    def data(self) -> Json:
        return self.command.data(self.given)


def read_command(line: str, commands: list[Command]) -> Draft:
    if not (found := split_command(line, commands)):
        raise _no_such_command(line, commands)
    draft = read_options(*found)
    words = " ".join(draft.loose)
    if words and draft.unfilled:
        # The words go to the option that they were most likely meant for, which refuses them if they do not fit.
        option = min(draft.unfilled, key=lambda option: (not option.required, bool(option.choices)))
        draft.given[option.name] = option.read(words)
    elif words:
        raise Refusal(f"{draft.command.name} has no use for “{words}”.")
    for option in draft.unfilled:
        if option.required:
            raise Refusal(f"{draft.command.name} needs its {option.name}. {option.advice()}")
    return draft


def split_command(line: str, commands: list[Command]) -> tuple[Command, str] | None:
    """Return the command that the line starts with, and the rest of the line."""
    for command in commands:
        name = r"\s+".join(map(re.escape, command.name.split()))
        if start := re.match(rf"\s*{name}(?!\S)", line, re.IGNORECASE):
            return command, line[start.end() :]
    return None


def read_options(command: Command, text: str) -> Draft:
    unnamed, *named = OPTION_NAME.split(text)
    draft, words = Draft(command), unnamed.split()
    for name, value in zip(named[::2], named[1::2], strict=True):
        option = find_option(command, name)
        if option.name in draft.given:
            raise Refusal(f"Give {option.name} only once.")
        if not (rest := value.split()):
            raise Refusal(f"Give a value after “{name}:”. {option.advice()}")
        length = _length_of_choice(option, rest) or len(rest)
        draft.given[option.name] = option.read(" ".join(rest[:length]))
        words += rest[length:]
    while words:
        words = words[_recognise(draft, words) :]
    return draft


def find_option(command: Command, name: str) -> Option:
    if option := command.options.get(name.lower()):
        return option
    known = f"It has: {', '.join(command.options)}." if command.options else "It has none."
    raise Refusal(f"{command.name} has no option named “{name}”. {known}")


def _recognise(draft: Draft, words: list[str]) -> int:
    """Give the first words to an option that knows them, and return how many words were used."""
    for option in draft.unfilled:
        if option.kind is AppCommandOptionType.boolean:
            if words[0].lower() == option.name:
                draft.given[option.name] = option.read("true")
                return 1
        elif length := _length_of_choice(option, words):
            draft.given[option.name] = option.read(" ".join(words[:length]))
            return length
    draft.loose.append(words[0])
    return 1


def _length_of_choice(option: Option, words: list[str]) -> int:
    for length in range(min(len(words), LONGEST_CHOICE), 0, -1):
        if any(choice.answers_to(" ".join(words[:length])) for choice in option.choices):
            return length
    return 0


def _no_such_command(line: str, commands: list[Command]) -> Refusal:
    if not line.lstrip().startswith("/"):
        return Refusal("The bot reads only commands, which start with /. Type / to see them.")
    by_last_word = {command.path[-1]["name"]: command.name for command in commands}
    for word in line.lower().replace("/", " ").split()[:2]:
        for close in get_close_matches(word, by_last_word, n=1, cutoff=0.7):
            return Refusal(f"There is no such command. Did you mean {by_last_word[close]}?")
    return Refusal(f"There is no such command. Choose one of: {', '.join(by_last_word)}.")
