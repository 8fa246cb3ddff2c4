"""The `solitaire` command. Each subcommand imports what it needs, so that all of them start quickly."""

import json
import time
from pathlib import Path
from typing import Annotated

import typer

from app.machine import check_solver_cache
from app.puzzles_command import puzzles
from app.solve_command import solve
from app.version import VERSION
from engine.errors import Refusal
from engine.rules.catalogue import GAMES, find_game
from engine.rules.deals import parse_deal
from engine.rules.moves import cost_of
from engine.typed.playing import read_moves

app = typer.Typer(
    help="Wildflower, Buffalo Bill and FreeCell for Discord.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # Typer's tracebacks can show variables, and so the token.
)


def main() -> None:
    try:
        app()
    except Refusal as refusal:
        raise SystemExit(str(refusal)) from None


def _print_version(is_wanted: bool) -> None:
    if is_wanted:
        print(f"solitaire {VERSION}")
        raise typer.Exit


@app.callback()
def _check_the_machine(
    context: typer.Context,
    _: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    if context.invoked_subcommand in ("run", "demo", "solve", "puzzles"):
        check_solver_cache()


@app.command()
def setup(
    timezone: Annotated[str | None, typer.Option(metavar="ZONE", help="Such as Europe/London.")] = None,
    servers: Annotated[str | None, typer.Option(metavar="IDS", help="Your own servers' ids, or: anyone.")] = None,
    token_stdin: Annotated[bool, typer.Option("--token-stdin", help="Read the token from standard input.")] = False,
    portal: Annotated[bool, typer.Option(help="Fill in what the application lacks in Discord's portal.")] = True,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Ask nothing, and make the changes.")] = False,
    then_run: Annotated[bool, typer.Option("--run", help="Then run the bot.")] = False,
) -> None:
    """Check a token with Discord, prepare the application, write .env and print the invite link."""
    from app.setup import set_up

    try:
        is_complete = set_up(timezone, servers, token_stdin=token_stdin, edit_portal=portal, ask=not yes)
    except typer.Abort:
        raise Refusal("\nStopped at a question. In a script, add --yes.") from None
    if then_run:
        check_solver_cache()
        run()
    elif not is_complete:
        raise typer.Exit(1)


@app.command()
def run() -> None:
    """Run the bot. It needs DISCORD_TOKEN, from the environment or .env."""
    from app import running
    from app.settings import load_settings

    running.run(load_settings())


@app.command()
def health() -> None:
    """Fail, and say why, unless the running bot is connected, answers its players and is backed up."""
    from app.health import check
    from app.settings import load_settings

    check(load_settings().solitaire_database)
    print("Healthy.")


@app.command()
def status(as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False) -> None:
    """Show how the bot is running, and how it is played. It names nobody, and works while the bot runs."""
    from app.settings import load_settings
    from app.status.gathering import gather
    from app.status.wording import in_words

    found = gather(load_settings(), time.time())
    print(json.dumps(found) if as_json else in_words(found))


@app.command()
def demo(port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 0) -> None:
    """Play the real bot in your browser, with no token."""
    from app.demo import running
    from app.settings import load_settings

    running.run(load_settings().solitaire_timezone, port)


@app.command()
def show(
    game: Annotated[str, typer.Argument(help=", ".join(GAMES))],
    deal: Annotated[str, typer.Argument(help="A deal number, as in PySolFC or Microsoft FreeCell.")],
    moves: Annotated[str, typer.Option(help="Moves to play first, such as '7H-3-5 AS-r-up'.")] = "",
    png: Annotated[Path | None, typer.Option(help="Write the picture to this file.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Show the position after exactly the given moves."""
    from render.scene import Scene
    from render.text import text_board

    rules = find_game(game)
    start = rules.deal(parse_deal(deal))
    line = read_moves(rules, start, moves) if moves.strip() else ()
    scene = Scene(rules, position := start.after(line), cost_of(line), last=line[-1:]).seated(parse_deal(deal), line)
    legal, status = [str(move) for move in rules.legal_moves(position)], rules.status(position)
    if png:
        from render.board import draw_board

        try:
            png.write_bytes(draw_board(scene))
        except OSError as error:
            raise Refusal(f"Cannot write {png}: {error.strerror}.") from None
    if as_json:
        piles, reserve = [[card.code for card in pile] for pile in position.piles], [c.code for c in position.reserve]
        print(json.dumps({"piles": piles, "reserve": reserve, "legal": legal, "cost": scene.cost, "status": status}))
    else:
        print(f"{text_board(scene)}\nStatus: {status}.\nLegal moves: {' '.join(legal) or 'none'}")


app.command()(solve)
app.command()(puzzles)


@app.command()
def backup(file: Annotated[Path, typer.Argument(help="A new file for the copy.")]) -> None:
    """Copy the database and check the copy, safely even while the bot runs."""
    from app.settings import load_settings
    from data import files

    files.backup(database := load_settings().solitaire_database, file)
    print(f"Copied {database} to {file}.")


@app.command()
def restore(file: Annotated[Path, typer.Argument(help="A copy made by `solitaire backup`.")]) -> None:
    """Put a backup in the database's place. Stop the bot first."""
    from app.settings import load_settings
    from data import files, record

    kept = files.restore(database := load_settings().solitaire_database, file)
    print(f"Restored {database} from {file}." + (f" The database that it replaces is now {kept}." if kept else ""))
    print(record.describe_carry_over(database))
