import json

import pytest
from typer.testing import CliRunner

from app.cli import app
from engine.errors import Refusal
from engine.rules.catalogue import MINI_WILDFLOWER
from engine.rules.deals import LAST_DEAL
from engine.rules.moves import cost_of, parse_line


def run(*arguments):
    return CliRunner().invoke(app, ["puzzles", "mini-wildflower", *arguments], catch_exceptions=False)


def test_json_has_a_line_for_each_puzzle():
    records = [json.loads(line) for line in run("--count", "5", "--first", "100001", "--json").stdout.splitlines()]
    deals = [record["deal"] for record in records]
    assert len(records) == 5 and deals == sorted(deals) and "100001" <= deals[0] < deals[-1]
    for record in records:
        assert list(record) == ["game", "deal", "moves", "target", "line", "rating", "themes"]
        line = parse_line(record["line"])
        won = MINI_WILDFLOWER.replay(MINI_WILDFLOWER.deal(int(record["deal"])), parse_line(record["moves"]) + line)
        assert (won.cards_left, cost_of(line)) == (0, record["target"])


def test_without_options_it_makes_ten_in_words():
    assert run().stdout.count(": win in ") == 10


def test_bad_input_is_explained():
    assert run("--count", "0").exit_code == 2
    with pytest.raises(Refusal, match="A deal is a whole number"):
        run("--first", "0")
    with pytest.raises(Refusal, match="The deals ran out"):
        run("--first", str(LAST_DEAL))
