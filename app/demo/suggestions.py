"""What could come next in a line that is being typed: a command, an option, or an option's value."""

import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass

from app.demo.commands import Choice, Command, Option, folded
from app.demo.typed import OPTION_NAME, Draft, find_option, read_options, split_command
from engine.errors import Refusal
from stand_in.payloads import Json

Autocomplete = Callable[[Json], Awaitable[list[Json]]]


@dataclass(frozen=True)
class Suggestion:
    label: str
    detail: str
    line: str  # This is what the whole line becomes once the suggestion is picked.


async def suggest(line: str, commands: list[Command], autocomplete: Autocomplete) -> list[Suggestion]:
    found = split_command(line, commands)
    if not (found and found[1]):
        return _commands(line, commands)
    with suppress(Refusal):  # The player is told what is wrong only when they send the line.
        return await _within(*found, autocomplete)
    return []


def _commands(line: str, commands: list[Command]) -> list[Suggestion]:
    words = line.lower().replace("/", " ").split()
    matches = [command for command in commands if all(word in command.name for word in words)]
    return [Suggestion(command.name, command.description, f"{command.name} ") for command in matches]


async def _within(command: Command, text: str, autocomplete: Autocomplete) -> list[Suggestion]:
    if names := list(OPTION_NAME.finditer(text)):
        last = names[-1]
        option, begun = find_option(command, last[1]), text[last.end() :].lstrip()
        is_finished = " " in begun and not any(folded(c.label).startswith(folded(begun) + " ") for c in option.choices)
        if not is_finished or (option.synced.get("autocomplete") and not begun.endswith(" ")):
            return await _values(read_options(command, text[: last.start()]), option, begun, autocomplete)

    finished, begun = re.findall(r"(?s)(.*\s)(\S*)", text)[0]
    draft = read_options(command, finished)
    begun = " ".join([*draft.loose, begun])
    for option in draft.unfilled:
        if option.required:
            return await _values(draft, option, begun, autocomplete)
    if draft.loose:
        return []
    found = [
        Suggestion(f"{option.name}:", option.synced["description"], f"{_line(draft)}{option.name}:")
        for option in draft.unfilled
        if option.name.startswith(begun.lower())
    ]
    for option in draft.unfilled if begun else ():
        found += await _values(draft, option, begun, autocomplete)
    return found


async def _values(draft: Draft, option: Option, begun: str, autocomplete: Autocomplete) -> list[Suggestion]:
    if option.synced.get("autocomplete"):
        data = draft.command.data(draft.given | {option.name: Choice(begun, begun, begun)}, focused=option.name)
        choices = [Choice(choice["name"], str(choice["value"]), choice["value"]) for choice in await autocomplete(data)]
    else:
        choices = [c for c in option.choices if any(folded(begun) in folded(words) for words in (c.label, c.typed))]
    return [Suggestion(choice.label, "", f"{_line(draft)}{option.name}:{choice.typed} ") for choice in choices]


def _line(draft: Draft) -> str:
    return " ".join([draft.command.name, *(f"{name}:{choice.typed}" for name, choice in draft.given.items()), ""])
