"""Button ids. An id is an action's name and its arguments, so a button works for as long as its message exists."""

import re
from collections.abc import Awaitable, Callable
from typing import Concatenate, ParamSpec

from bot.services import Request
from bot.ui import Reply
from engine.errors import Refusal

Reader = Callable[[str], object]
P = ParamSpec("P")
Handler = Callable[Concatenate[Request, P], Awaitable[Reply]]

# Names are in messages that were sent long ago: add to them, and change none.
ACTIONS: dict[str, tuple[Callable[..., Awaitable[Reply]], tuple[Reader, ...]]] = {}


def action(name: str, *readers: Reader) -> Callable[[Handler[P]], Handler[P]]:
    """Register a handler, with a reader for each of its arguments."""

    def register(handler: Handler[P]) -> Handler[P]:
        ACTIONS[name] = handler, readers
        return handler

    return register


def action_id(name: str, *arguments: object) -> str:
    return ":".join((name, *map(str, arguments)))


async def perform(request: Request, custom_id: str) -> Reply:
    name, *words = custom_id.split(":")
    try:
        handler, readers = ACTIONS[name]
        arguments = [read(word) for read, word in zip(readers, words, strict=True)]
    except (KeyError, ValueError, Refusal):
        raise Refusal("I do not recognise that button. `/solitaire resume` brings back your game.") from None
    return await handler(request, *arguments)


def number(word: str) -> int:
    if not re.fullmatch("[0-9]{1,15}", word):
        raise ValueError(word)
    return int(word)


def flag(word: str) -> bool:
    return {"True": True, "False": False}[word]
