"""The slash commands that the bot has synced, in a form that the demo can fill in and send."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from discord import AppCommandOptionType as Kind
from discord import AppCommandType

from app.demo.guild import CHANNEL, CHANNEL_NAME, Member
from engine.errors import Refusal
from stand_in import payloads
from stand_in.payloads import Json, Place

Value = str | int | bool
LONGEST_TEXT, LARGEST_NUMBER = 6000, 2**53  # These are Discord's limits for an option that sets none of its own.


def folded(words: str) -> str:
    """Simplify typed words, so that `Buffalo Bill` equals `buffalo-bill`, and `@Ivy` equals `ivy`."""
    return " ".join(re.sub("[-_@#]", " ", words).casefold().split())


@dataclass(frozen=True)
class Choice:
    label: str
    typed: str
    value: Value
    resolved: Json = field(default_factory=dict)  # Discord sends these details with a user or a channel.

    def answers_to(self, words: str) -> bool:
        return folded(words) in (folded(self.label), folded(self.typed))


@dataclass(frozen=True)
class Option:
    name: str
    kind: Kind
    choices: list[Choice]  # An option that has choices accepts nothing else.
    synced: Json

    @property
    def required(self) -> bool:
        return bool(self.synced.get("required"))

    def read(self, words: str) -> Choice:
        if self.choices:
            for choice in self.choices:
                if choice.answers_to(words):
                    return choice
            raise Refusal(f"“{words}” is not a choice for {self.name}. {self.advice()}")
        if self.kind is Kind.integer:
            least, most = self.synced.get("min_value", -LARGEST_NUMBER), self.synced.get("max_value", LARGEST_NUMBER)
            if not (re.fullmatch("-?[0-9]{1,16}", words) and least <= int(words) <= most):
                raise Refusal(f"Give {self.name} as a whole number from {least} to {most}.")
            return Choice(words, words, int(words))
        least, most = self.synced.get("min_length", 1), self.synced.get("max_length", LONGEST_TEXT)
        if not least <= len(words) <= most:
            raise Refusal(f"Give {self.name} in {least} to {most} characters.")
        return Choice(words, words, words)

    def advice(self) -> str:
        if self.choices:
            return f"Choose one of: {', '.join(choice.typed for choice in self.choices)}."
        return f"{self.synced['description']}."


@dataclass(frozen=True)
class Command:
    path: tuple[Json, ...]  # These are the synced command and each subcommand below it.
    options: dict[str, Option]

    @property
    def name(self) -> str:
        return "/" + " ".join(step["name"] for step in self.path)

    @property
    def description(self) -> str:
        return str(self.path[-1]["description"])

    def data(self, given: dict[str, Choice], focused: str | None = None) -> Json:
        """Build the interaction's `data`. For autocomplete, `focused` names the option that is being typed."""
        options: list[Json] = []
        resolved: Json = {}
        for name, choice in given.items():
            options.append({"name": name, "type": self.options[name].kind.value, "value": choice.value})
            if name == focused:
                options[-1]["focused"] = True
            for kind, found in choice.resolved.items():
                resolved.setdefault(kind, {})[choice.value] = found
        top, *below = self.path
        for step in reversed(below):
            options = [{"name": step["name"], "type": step["type"], "options": options}]
        return {"id": top["id"], "name": top["name"], "type": top["type"], "options": options, "resolved": resolved}


def commands_in(tree: list[Json], members: Sequence[Member], locale: str) -> list[Command]:
    def leaves(*path: Json) -> Iterator[Command]:
        options = path[-1].get("options", [])
        if below := [option for option in options if Kind(option["type"]) in (Kind.subcommand, Kind.subcommand_group)]:
            for step in below:
                yield from leaves(*path, step)
        else:
            yield Command(
                path, {o["name"]: Option(o["name"], Kind(o["type"]), _choices(o, members), o) for o in options}
            )

    typed = [_localised(top, locale) for top in tree if top["type"] == AppCommandType.chat_input.value]
    return [leaf for top in typed for leaf in leaves(top)]


def _localised(synced: Json, locale: str) -> Json:
    """Return a command, an option or a choice as Discord shows it in that locale."""
    own = {key: (synced.get(f"{key}_localizations") or {}).get(locale) for key in ("name", "description")}
    below = {key: [_localised(part, locale) for part in synced.get(key, ())] for key in ("options", "choices")}
    return synced | {key: value for key, value in (own | below).items() if value}


def _choices(option: Json, members: Sequence[Member]) -> list[Choice]:
    match Kind(option["type"]):
        case Kind.boolean:
            return [Choice("Yes", "true", True), Choice("No", "false", False)]
        case Kind.user:
            return [Choice(m.name, f"@{m.name}", str(m.id), {"users": payloads.user(m.id, m.name)}) for m in members]
        case Kind.channel:
            channel = payloads.channel(Place(channel=CHANNEL))
            return [Choice(f"#{CHANNEL_NAME}", f"#{CHANNEL_NAME}", str(CHANNEL), {"channels": channel})]
        case _:
            return [Choice(c["name"], str(c["value"]), c["value"]) for c in option.get("choices", ())]
