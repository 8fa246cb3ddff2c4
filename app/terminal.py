"""What the commands that use the solver show while they work. It goes to stderr, so results can be piped."""

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn


def start_solver() -> None:
    with Console(stderr=True, highlight=False).status("Starting the solver. The first time, this takes some seconds."):
        from engine.solver import warm_up

        warm_up()


def progress_bar(total: int) -> Progress:
    console = Console(stderr=True, soft_wrap=True)
    return Progress(
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        console=console,
        transient=True,
        redirect_stdout=Console().is_terminal,  # Results go through the bar's console only if they share its screen.
        disable=total == 1 or not console.is_terminal,
    )
