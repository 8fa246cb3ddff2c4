"""`solitaire puzzles` makes puzzles from numbered deals."""

import json
from itertools import islice
from typing import Annotated

import typer

from app.terminal import progress_bar, start_solver
from engine.errors import Refusal
from engine.puzzles.puzzle import Puzzle
from engine.rules.catalogue import GAMES, find_game
from engine.rules.deals import LAST_DEAL, parse_deal
from engine.rules.moves import format_line

MOST_PUZZLES = 10**9


def puzzles(
    game: Annotated[str, typer.Argument(help=f"One of {', '.join(GAMES)}.")],
    count: Annotated[int, typer.Option(metavar="N", min=1, max=MOST_PUZZLES, help="How many to make.")] = 10,
    first: Annotated[str, typer.Option(metavar="DEAL", help="The deal to count up from.")] = "1",
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON for each puzzle.")] = False,
) -> None:
    """Make puzzles: positions to win in the fewest moves possible."""
    rules, deals = find_game(game), range(parse_deal(first), LAST_DEAL + 1)
    start_solver()
    from engine.solver.composing import make_puzzles

    made = 0
    with progress_bar(count) as progress:
        for puzzle in progress.track(islice(make_puzzles(rules, deals), count), total=count):
            print(_as_json(puzzle) if as_json else _in_words(puzzle), flush=True)
            made += 1
    if made < count:
        raise Refusal(f"The deals ran out after {made:,} of {count:,} puzzles. Start from a lower one.")


def _as_json(puzzle: Puzzle) -> str:
    return json.dumps(
        {
            "game": puzzle.rules.id,
            "deal": str(puzzle.deal),
            "moves": format_line(puzzle.game.moves),
            "target": puzzle.target,
            "line": format_line(puzzle.line),
            "rating": puzzle.rating,
            "themes": puzzle.themes,
        }
    )


def _in_words(puzzle: Puzzle) -> str:
    about = ", ".join([f"rated {puzzle.rating}", *puzzle.themes])
    moves = "1 move" if puzzle.target == 1 else f"{puzzle.target} moves"
    return (
        f"Deal {puzzle.deal}: win in {moves} ({about})\n"
        f"Moves: {format_line(puzzle.game.moves)}\n"
        f"Line: {format_line(puzzle.line)}\n"
    )
