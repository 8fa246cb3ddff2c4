"""`solitaire solve` solves numbered deals, in several processes if there are many."""

import json
import math
import multiprocessing
import re
import signal
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from functools import partial
from itertools import chain, islice
from time import monotonic
from typing import Annotated, Any

import typer

from app.terminal import progress_bar, start_solver
from engine.errors import Refusal
from engine.results.findings import Solution, Verdict
from engine.results.grading import difficulty, hardness
from engine.rules.base import Rules
from engine.rules.catalogue import GAMES, find_game
from engine.rules.deals import parse_deal
from engine.rules.moves import format_line
from engine.typed.playing import read_moves
from play.solver.worker import usable_cores

FEW_DEALS = 100  # Solving this many deals takes less time than starting more processes.
AHEAD = 1000  # Each process is handed this many deals ahead, so that one slow deal leaves no process idle.

Report = dict[str, Any]


def solve(
    game: Annotated[str, typer.Argument(help=f"One of {', '.join(GAMES)}.")],
    deals: Annotated[list[str], typer.Argument(metavar="DEAL...", help="Deal numbers, such as 7, 1,2,3 or 1-200.")],
    moves: Annotated[str, typer.Option(metavar="LINE", help="Solve the position after exactly these moves.")] = "",
    seconds: Annotated[float, typer.Option(metavar="S", help="The most time to spend on each deal.")] = 5,
    par: Annotated[bool, typer.Option("--par", help="Go on looking for the cheapest win.")] = False,
    rate: Annotated[bool, typer.Option("--rate", help="Find par, and say how hard the deal is.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON for each deal.")] = False,
) -> None:
    """Say whether deals can be won, and how."""
    rules, ranges = find_game(game), _read_deals(deals)
    if not 0 < seconds < math.inf:
        raise Refusal("--seconds takes a number above 0, such as 5 or 0.5.")
    if rate and moves:
        raise Refusal("--rate grades a whole deal, so it cannot follow --moves.")
    total = sum(numbers.stop - numbers.start for numbers in ranges)  # len() would overflow on a huge range.
    start_solver()

    processes = min(usable_cores(), total) if par or rate or total > FEW_DEALS else 1
    report_on = partial(_report, rules, moves=moves, seconds=seconds, par=par, rate=rate)
    reports = _in_order(report_on, chain.from_iterable(ranges), processes)
    tally: Counter[str] = Counter()
    with progress_bar(total) as progress, closing(reports):
        for report in progress.track(reports, total=total):
            print(json.dumps(report) if as_json else _in_words(report, with_line=total == 1), flush=True)
            tally.update({report["verdict"]: 1} | {key: report.get(key, 0) for key in ("seconds", "cost", "optimal")})
    if total > 1:
        typer.echo(_summary(tally, total), err=as_json)


def _in_order(
    report_on: Callable[[int], Report], deals: Iterator[int], processes: int
) -> Generator[Report, None, None]:
    """Yield each deal's report in order. Pool.imap is no use here: it reads the whole range, which may be endless."""
    if processes == 1:
        yield from map(report_on, deals)
        return
    # The other processes ignore Ctrl-C from their start, by inheriting this setting. This process ends them.
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        pool = multiprocessing.get_context("spawn").Pool(processes, _start_process)
    finally:
        signal.signal(signal.SIGINT, handler)
    with pool:
        handed_out = (pool.apply_async(report_on, [deal]) for deal in deals)
        waiting = deque(islice(handed_out, AHEAD * processes))
        while waiting:
            yield waiting.popleft().get()
            waiting.extend(islice(handed_out, 1))


def _start_process() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Windows a process does not inherit this setting.
    from engine.solver import warm_up

    warm_up()


def _read_deals(arguments: list[str]) -> list[range]:
    pieces = [piece.strip() for text in arguments for piece in re.split("[,;]", _without_thousands(text))]
    return [_read_range(piece) for piece in pieces if piece and piece.lower() != "deal"] or [_read_range("")]


def _without_thousands(text: str) -> str:
    """Take out the commas that group digits, and leave those that separate the deals of a list."""

    def join(found: re.Match[str]) -> str:
        grouped, joined = found[0], found[0].replace(",", "")
        # The commas group digits if a group starts with 0, or if the text is one number such as 1,234.
        if ",0" in grouped or re.fullmatch(r"\D*\d(,\d{3})+\D*", text):
            return joined
        raise Refusal(f"{grouped} could be one deal or several. Write {joined}, or {grouped.replace(',', ' ')}.")

    return re.sub(r"(?<![\d,])\d{1,3}(,\d{3})+(?!,?\d)", join, text)


def _read_range(text: str) -> range:
    ends = [parse_deal(end) for end in re.split("[-–]", text, maxsplit=1)]
    if ends[0] > ends[-1]:
        raise Refusal(f"A range starts with its lower deal: {ends[-1]}-{ends[0]}.")
    return range(ends[0], ends[-1] + 1)


def _report(rules: Rules, deal: int, moves: str, seconds: float, *, par: bool, rate: bool) -> Report:
    from engine import solver
    from engine.solver import rating

    position = rules.deal(deal)
    if moves.strip():
        position = position.after(read_moves(rules, position, moves))
    started = monotonic()
    if not rate:
        return _fields(deal, solver.solve(rules, position, seconds, par=par), monotonic() - started)
    solution = rating.rate(rules, deal, seconds).solution
    report = {"game": rules.id} | _fields(deal, solution, monotonic() - started)
    if solution.verdict is Verdict.WINNABLE:
        report["hardness"] = hardness(rules, solution.cost, solution.optimal)
        report["difficulty"] = difficulty(rules, solution.cost, solution.optimal)
    return report


def _fields(deal: int, solution: Solution, seconds: float) -> Report:
    report: Report = {"deal": str(deal), "verdict": solution.verdict, "seconds": round(seconds, 4)}
    if solution.verdict is Verdict.WINNABLE:
        report |= {"line": format_line(solution.line), "cost": solution.cost, "optimal": solution.optimal}
    return report


def _in_words(report: Report, *, with_line: bool) -> str:
    facts = [report["verdict"]]
    if "cost" in report:
        facts.append(f"{report['cost']} moves" + (" (the fewest)" if report["optimal"] else ""))
    if "difficulty" in report:
        facts.append(f"{report['difficulty']} (hardness {report['hardness']:.2f})")
    text = f"Deal {report['deal']}: {', '.join(facts)}, in {report['seconds']:.3f} s"
    return f"{text}\n{report['line']}" if with_line and report.get("line") else text


def _summary(tally: Counter[str], total: int) -> str:
    verdicts = ", ".join(f"{tally[verdict]:,} {verdict} ({tally[verdict] / total:.1%})" for verdict in Verdict)
    text = f"{total:,} deals: {verdicts}. Mean time {tally['seconds'] / total:.3f} s."
    if wins := tally[Verdict.WINNABLE]:
        text += f" Mean moves {tally['cost'] / wins:.1f}, proven the fewest for {tally['optimal']:,}."
    return text
