"""The reader of what a page sends."""

import json
from random import Random

import pytest

from engine.rules.moves import parse_line
from language import ENGLISH
from play.offers import Act, Drag, Offer
from web.messages import LARGEST, Hello, Unreadable, read_hello, read_request

GOOD = [
    {"action": "move", "revision": 3, "move": "7H-3-upH", "depth": 1},
    {"action": "move", "revision": 0, "move": "TD-r-6"},
    {"action": "rewind", "revision": 9, "turns": 2},
    {"action": "hint", "revision": 1, "confirmed": True},
    {"secret": "abc", "game": 12},
]
ODD = [None, True, -1, 0, 1.5, 2**53, 10**30, "", "move", "7H-99-0", "7H-1-2\n", "7H-٣-2", "\ud800", [], {}, [[]] * 9]


def mangled(rng):
    """A good message with a few of its fields or characters changed."""
    fields = dict(rng.choice(GOOD))
    for _ in range(rng.randrange(3)):
        other = rng.choice(GOOD)
        name = rng.choice([*other, "", "self"])
        fields[name] = rng.choice([other.get(name), rng.choice(ODD)])
    text = list(json.dumps(fields))
    for _ in range(rng.randrange(3)):
        at = rng.randrange(len(text))
        text[at : at + rng.randrange(3)] = rng.choice(['"', "-", "9", "{", "[" * 200, "\0", "\udfff", "é", "up", ""])
    return "".join(text)


def test_good_messages_are_read():
    (move,) = parse_line("7H-3-up")
    assert read_request(json.dumps(GOOD[0])) == Offer(Act.MOVE, move=Drag(move, 1), revision=3)
    assert read_hello(json.dumps(GOOD[-1])) == Hello("abc", 12, ENGLISH)


@pytest.mark.parametrize(
    "text",
    [
        None,
        b"{}",
        "[]",
        '{"action": "forget", "revision": 0}',
        '{"action": "move", "revision": 0}',
        '{"action": "share", "revision": 0}',
        '{"action": "undo", "revision": true}',
        '{"action": "undo", "revision": 0, "player": 2}',
        '{"action": "move", "revision": 0, "move": "7H-upH-3"}',
        '{"action": "undo", "revision": 0}' + " " * LARGEST,
    ],
)
def test_anything_else_is_not(text):
    with pytest.raises(Unreadable):
        read_request(text)


def test_fuzzing_gives_a_sound_message_or_a_refusal_that_quotes_nothing():
    rng, read = Random(12), 0
    for text in (mangled(rng) for _ in range(20_000)):
        for reader in (read_hello, read_request):
            try:
                message = reader(text)
            except Unreadable as error:
                assert not error.args
                continue
            read += 1
            if isinstance(offer := message, Offer):
                numbers = offer.revision, offer.move.depth if offer.move else 0, offer.turns, offer.number
                assert set(map(type, numbers)) == {int} and min(numbers) >= 0
                assert bool(offer.move) == (offer.act is Act.MOVE)
            else:
                assert isinstance(message.secret, str)
    assert 1000 < read < 19_000
