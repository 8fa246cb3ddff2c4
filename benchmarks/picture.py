"""Measures what the pictures cost: `python -m benchmarks.picture [BOARDS]`."""

import argparse
import time
import tracemalloc
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from io import BytesIO
from itertools import islice, product
from random import Random
from statistics import mean, quantiles
from typing import Any
from unittest.mock import patch

import psutil
from PIL import Image

from benchmarks.baselines import draw_afresh
from benchmarks.usual_board import paste_and_save, usual_board
from engine.results.findings import Par
from engine.rules.base import Rules
from engine.rules.cards import DECK
from engine.rules.catalogue import BUFFALO_BILL, GAMES, MINI_WILDFLOWER, WILDFLOWER
from engine.rules.game import MAX_MOVES, Game
from engine.rules.moves import Line, cost_of
from engine.rules.position import Position
from render.board import paint_board, warm_up
from render.drawing.canvas import Canvas
from render.drawing.gif import encode_gif
from render.emoji import draw_card_emoji
from render.families import layout_of
from render.parts.placement import Placement
from render.parts.theme import Deck
from render.replay import MOST_GLIDING, MOST_SHOWN, Replay
from render.scene import Scene
from render.server_garden import MOST_BLOOMS, Bloom, draw_garden
from render.stats import Stats, draw_stats
from render.wording import Grade

PLAYERS = 20  # games in play at once, of each kind
TURNS = 60  # a player gives up after this many turns
BASELINE_EVERY = 25  # one board in this many is also drawn in plain Pillow
SERVERS = 2000


def choose(game: Game, rng: Random) -> Line | None:
    """Chooses a decision, mostly a cheap one, so that games get well past their openings."""
    lines = game.rules.decisions(game.position)
    return min(lines, key=lambda line: cost_of(line) + rng.uniform(0, 1.2), default=None)


def scenes(rules: Rules, rng: Random) -> Iterator[Scene]:
    """Yields boards of fresh deals, from many games in turn and in both decks. One in ten has a hint."""
    games: dict[int, Game] = {}
    while True:
        for player in range(PLAYERS):
            game = games.get(player)
            line = choose(game, rng) if game and game.turns < TURNS else None
            games[player] = game = game.play(line) if game and line else Game.start(rules, rng.randrange(1, 10**12))
            hint = choose(game, rng) if rng.random() < 0.1 else None
            par = Par(5 + player, is_proven=True)
            scene = Scene(rules, game.position, game.cost, par, game.steps[-1], hint or (), player % 2 == 1)
            yield scene.seated(game.deal, game.moves)


def win(rules: Rules, cost: int) -> Scene:
    return Scene(rules, Position(((),) * rules.pile_count, ()), cost, par=Par(20, is_proven=True), no_undo=True)


def with_plain_pillow(scene: Scene) -> Callable[[], bytes]:
    """Draws the very same pixels from RGBA sprites whose cutting out is not timed."""
    canvas, placement = paint_board(scene), Placement(scene, layout_of(scene.rules))
    picture = Image.fromarray(canvas.palette.colours[canvas.pixels])
    boxes = [box for _, box in placement.reserve]
    boxes += [placement.span(n, at, at) for n, pile in enumerate(scene.position.piles, 1) for at in range(len(pile))]
    sprites = [(picture.crop((x, y, x + w, y + h)).convert("RGBA"), (x, y)) for x, y, w, h in boxes]
    return partial(paste_and_save, picture, sprites)


def measure(draw: Callable[[], bytes]) -> tuple[float, float]:
    """Returns the milliseconds of CPU that drawing takes, and the picture's kilobytes."""
    start = time.process_time()
    size = len(draw())
    return (time.process_time() - start) * 1000, size / 1000


def resident_megabytes() -> float:
    return psutil.Process().memory_info().rss / 1e6


def compare_boards(rules: Rules, count: int, rng: Random) -> None:
    ours, plain = [], []
    for number, scene in enumerate(islice(scenes(rules, rng), count)):
        ours.append(measure(partial(draw_afresh, scene)))
        if number % BASELINE_EVERY == 0:
            plain.append(measure(with_plain_pillow(scene)))
    (times, sizes), (plain_times, plain_sizes) = zip(*ours, strict=True), zip(*plain, strict=True)
    print(
        f"{rules.name:17} {mean(times):.2f} ms (99%: {quantiles(times, n=100)[-1]:.2f}),"
        f" {mean(sizes):.0f} KB (largest {max(sizes):.0f});"
        f" plain Pillow {mean(plain_times):.1f} ms, {mean(plain_sizes):.0f} KB:"
        f" {mean(plain_times) / mean(times):.0f} times; process {resident_megabytes():.0f} MB"
    )


def wander(rules: Rules, moves: int, rng: Random) -> Game:
    """Plays twenty games of at most that many moves, and returns the longest."""
    games = []
    for _ in range(20):
        game = Game.start(rules, rng.randrange(1, 10**12), autoplay=False)
        while (line := choose(game, rng)) and len(game.moves) + len(line) <= moves:
            game = game.play(line, autoplay=False)
        games.append(game)
    return max(games, key=lambda game: len(game.moves))


def measure_replay(game: Game) -> None:
    draw = partial(Replay(game.rules, game.deal, game.steps, Par(20, is_proven=True), False).run, lambda: False)
    milliseconds, size = measure(draw)
    tracemalloc.start()
    draw()
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    name = f"Replay of {game.rules.name}, {len(game.moves)} moves"
    print(f"{name}: {milliseconds:.0f} ms, {size:.0f} KB, {peak:.0f} MB traced")


def saved_by_pillow(canvases: list[Canvas], kind: str, **options: object) -> bytes:
    first, *rest = pictures = [Image.fromarray(canvas.pixels) for canvas in canvases]
    for picture in pictures:
        picture.putpalette(canvases[0].palette.colours.tobytes())
    first.save(file := BytesIO(), kind, append_images=rest, **options)
    return file.getvalue()


def compare_encoders(rng: Random) -> None:
    boards = [paint_board(scene) for scene in islice(scenes(WILDFLOWER, rng), 100)]
    ways: dict[str, list[Callable[[], bytes]]] = {"Our PNG": [board.png for board in boards]}
    for level in (1, 2):
        ways[f"Pillow's PNG at level {level}"] = [
            partial(saved_by_pillow, [board], "PNG", compress_level=level) for board in boards
        ]
    game = wander(WILDFLOWER, MOST_GLIDING, rng)
    with patch("render.replay.encode_gif", list):
        frames: Any = Replay(game.rules, game.deal, game.steps, None).run(lambda: False)
    canvases, durations = map(list, zip(*frames, strict=True))
    ways["Our GIF"] = [partial(encode_gif, iter(frames))]
    ways["Pillow's GIF"] = [partial(saved_by_pillow, canvases, "GIF", save_all=True, duration=durations)]
    for name, encodings in ways.items():
        times, sizes = zip(*map(measure, encodings), strict=True)
        print(f"{name}: {mean(times):.2f} ms, {mean(sizes):.0f} KB")


def gardens(flowers: int, count: int, today: date, rng: Random) -> list[Callable[[], bytes]]:
    """Returns a function for each of `count` servers, which draws a garden unlike the others."""

    def bloom() -> Bloom:
        return Bloom(rng.randrange(7), rng.choice(list(Grade)), rng.getrandbits(32))

    return [partial(draw_garden, [bloom() for _ in range(flowers)], today) for _ in range(count)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boards", type=int, nargs="?", default=50_000, help="in all, shared between the games")
    boards, rng = parser.parse_args().boards, Random(2027)

    memory, start = resident_megabytes(), time.process_time()
    warm_up()
    print(f"Warm-up: {time.process_time() - start:.2f} s, {resident_megabytes() - memory:.0f} MB")
    for rules in GAMES.values():
        compare_boards(rules, boards // len(GAMES), rng)

    today = date(2027, 1, 2)
    dailies = {today - timedelta(days): days % 4 > 0 for days in range(40) if days % 5}
    record = Stats("All games", 150, 100, 3, 20, today, dailies, {over: 20 - over for over in range(-1, 15)})
    usual_board(), draw_stats(record)
    memory, first = resident_megabytes(), [measure(draw)[0] for draw in gardens(MOST_BLOOMS, 100, today, rng)]
    print(f"First garden: {first[0]:.0f} ms; caches after 100 full ones: {resident_megabytes() - memory:.0f} MB")
    others: dict[str, list[Callable[[], bytes]]] = {
        "104 RGBA sprites at 720×720": [partial(usual_board, seed) for seed in range(50)],
        "Wins": [partial(draw_afresh, win(rules, cost)) for rules in GAMES.values() for cost in range(18, 30)],
        "Emoji": [partial(draw_card_emoji, card, Deck.CLASSIC) for card in DECK],
        "Stats": [partial(draw_stats, replace(record, games=games)) for games in range(200, 250)],
        **{f"Gardens of {flowers}": gardens(flowers, SERVERS, today, rng) for flowers in (3, 30, MOST_BLOOMS)},
    }
    for name, draws in others.items():
        times, sizes = zip(*map(measure, draws), strict=True)
        print(f"{name}: {mean(times):.1f} ms, {mean(sizes):.0f} KB (largest {max(sizes):.0f})")

    compare_encoders(rng)
    measure_replay(wander(BUFFALO_BILL, MOST_GLIDING, rng))
    for rules, moves in product((WILDFLOWER, MINI_WILDFLOWER), (MOST_GLIDING, MOST_SHOWN, MAX_MOVES)):
        measure_replay(wander(rules, moves, rng))


if __name__ == "__main__":
    main()
