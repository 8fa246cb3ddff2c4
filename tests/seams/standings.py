"""What must hold of tournaments after every step."""

import re
from collections import Counter

from tests.seams.sights import NAME

_LINE = re.compile(rf"{NAME.pattern} · \*\*(\d+) points?\*\*")


def check(walk, step):
    if not step.is_restore:
        only_a_win_in_an_open_round_earns_points(walk, step)
    each_total_is_the_sum_of_its_rounds(walk, step)
    nothing_is_announced_twice(walk, step)


def only_a_win_in_an_open_round_earns_points(walk, step):
    for game_id, now in walk.ledger.attempts.items():
        game, was = walk.ledger.games[game_id], step.before.attempts.get(game_id)
        if was and step.before.games[game_id].outcome:
            assert now.points == was.points, f"a finished round's points have changed: {now}"
        elif game.outcome == "won" and game.deal in walk.secrets:
            points = 3 if now.assisted else max(5, (50 * now.par + now.cost) // (2 * now.cost))
            assert now.points == points, f"a win earned {now.points}, and not {points}: {now}"
        elif game.outcome != "won" or walk.stage.now >= walk.latest_time:  # A slow clock may not have seen it close.
            assert not now.points, f"points without a win in time: {now}"


def each_total_is_the_sum_of_its_rounds(walk, step):
    totals = Counter()
    for attempt in walk.ledger.attempts.values():
        totals[attempt.match, walk.stage.people.get(attempt.player)] += attempt.points or 0
    for sight in step.sights:
        if sight.match and sight.match.kind == "tournament":
            shown = [(person, int(points)) for person, _, _, points in _LINE.findall(sight.text)]
            assert shown == [(person, totals[sight.match.id, person]) for person, _ in shown], sight.text
            assert shown == sorted(shown, key=lambda line: -line[1]), f"the standings are out of order: {sight.text}"
            walk.reached["a tournament with a winner"] += bool(shown) and " wins!" in sight.text


def nothing_is_announced_twice(walk, step):
    """An announcement is told from the others of its tournament by its round, or by having no Play."""
    if any(sight.is_announcement for sight in step.sights):
        told = Counter(
            (sight.control("play-round") or sight.control("run-again"), *re.findall(r"Round (\d) of", sight.text))
            for sight in walk.screens.values()
            if sight.is_announcement
        )
        assert max(told.values()) == 1, f"something was announced twice: {told}"
