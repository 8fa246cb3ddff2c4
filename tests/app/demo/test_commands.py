"""Typing and picking, over a command tree of the test's own."""

import pytest

from app.demo.commands import commands_in
from app.demo.guild import CHANNEL, members_named
from app.demo.suggestions import suggest
from app.demo.typed import read_command
from engine.errors import Refusal


def option(name, kind=3, choices=(), **fields):
    listed = [{"name": choice, "value": choice.lower().replace(" ", "-")} for choice in choices]
    return {"name": name, "type": kind, "description": f"The {name}", "choices": listed, **fields}


GAME = option("game", choices=["Wildflower", "Mini Wildflower", "Buffalo Bill"], required=True)
SUBCOMMANDS = {
    "start": [GAME, option("deal", max_length=9), option("private", 5), option("difficulty", choices=["Easy", "Hard"])],
    "stats": [],
    "move": [option("moves", required=True, autocomplete=True)],
    "post": [option("channel", 7), option("hour", 4, min_value=0, max_value=23)],
    "hide": [option("player", 6, required=True)],
}
MEMBERS = members_named(["Rosa", "Mary Ann"])
TREE = option("solitaire", 1, id="1", options=[option(name, 1, options=own) for name, own in SUBCOMMANDS.items()])
COMMANDS = commands_in([TREE], MEMBERS, "en-GB")


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("start wildflower", {"game": "wildflower"}),
        ("START  Buffalo Bill 7", {"game": "buffalo-bill", "deal": "7"}),
        ("start game:buffalo-bill deal:7", {"game": "buffalo-bill", "deal": "7"}),
        ("start Deal: 7 game: mini wildflower", {"game": "mini-wildflower", "deal": "7"}),
        ("start hard private wildflower", {"game": "wildflower", "difficulty": "hard", "private": True}),
        ("start game:wildflower easy private:no", {"game": "wildflower", "difficulty": "easy", "private": False}),
        ("move 7h 8s, 10h home", {"moves": "7h 8s, 10h home"}),
        ("post #games 9", {"channel": str(CHANNEL), "hour": 9}),
        ("hide @mary ann", {"player": str(MEMBERS[1].id)}),
    ],
)
def test_a_command_typed_in_full(typed, values):
    (subcommand,) = read_command(f"/solitaire {typed}", COMMANDS).data()["options"]
    assert {option["name"]: option["value"] for option in subcommand["options"]} == values


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("hello", "Type /"),
        ("/solitaire", "start, stats, move"),
        ("/start", "/solitaire start?"),
        ("/solitaire moev 7h", "/solitaire move?"),
        ("/solitaire start", "needs its game. Choose one of: wildflower"),
        ("/solitaire start klondike", "“klondike” is not a choice for game"),
        ("/solitaire start wildflower deel:7", "no option named “deel”"),
        ("/solitaire start wildflower deal:", "Give a value"),
        ("/solitaire start wildflower deal:1 deal:2", "only once"),
        ("/solitaire start wildflower 1234567890", "1 to 9 characters"),
        ("/solitaire stats please", "no use for “please”"),
        ("/solitaire post hour:24", "from 0 to 23"),
    ],
)
def test_a_mistake_is_explained(line, advice):
    with pytest.raises(Refusal) as refusal:
        read_command(line, COMMANDS)
    assert advice in str(refusal.value)


@pytest.mark.parametrize(
    ("line", "endings"),
    [
        ("/sta", ["start ", "stats "]),
        ("/solitaire start ", ["game:wildflower ", "game:mini-wildflower ", "game:buffalo-bill "]),
        ("/solitaire start buffalo b", ["start game:buffalo-bill "]),
        ("/solitaire start game:Buffalo ", ["start game:buffalo-bill "]),
        ("/solitaire start wildflower d", ["game:wildflower deal:", " difficulty:", " difficulty:hard "]),
        ("/solitaire start game:wildflower deal:7 ", ["deal:7 private:", "deal:7 difficulty:"]),
        ("/solitaire start game:wildflower private:", ["private:true ", "private:false "]),
        ("/solitaire move 7h 8", ["move moves:7h 8s "]),
        ("/solitaire move moves:7h 8", ["move moves:7h 8s "]),
        ("/solitaire move moves:7h 8s ", []),
        ("/solitaire start deel:", []),
    ],
)
async def test_what_could_come_next(line, endings):
    async def autocomplete(data):
        (focused,) = [option for option in data["options"][0]["options"] if option.get("focused")]
        return [{"name": "A move", "value": focused["value"] + "s"}]

    lines = [suggestion.line for suggestion in await suggest(line, COMMANDS, autocomplete)]
    assert len(lines) == len(endings) and all(map(str.endswith, lines, endings)), lines
