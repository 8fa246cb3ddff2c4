import pickle
from io import BytesIO
from itertools import count
from random import Random

import numpy as np
import pytest
from PIL import Image

from engine.rules.catalogue import WILDFLOWER
from engine.rules.game import MAX_MOVES, Game
from engine.rules.moves import Move, cost_of
from render.board import draw_board
from render.replay import GLIDE, MOST_GLIDING, MOST_SHOWN, SAMPLES, Replay
from render.scene import Scene
from tests.games import proven
from tests.render.pictures import every_game, rgb, won_game


def never():
    return False


def frames(replay, interrupted=never):
    data = replay.run(interrupted)
    assert len(data) < 3_300_000
    return Image.open(BytesIO(data))


def wandering(moves):
    """A game of that many moves, all of which could be taken back."""
    rng, steps = Random(4), [()]
    for deal in count(1):
        here = WILDFLOWER.deal(deal)
        if to_and_fro(here):
            break
    for _ in range(moves):
        steps.append((rng.choice(to_and_fro(here)),))
        here = here.after(steps[-1])
    return Replay(WILDFLOWER, deal, steps, None, False)


def to_and_fro(here):
    return [
        move
        for move in WILDFLOWER.paid_moves(here)
        if Move(move.card, move.target, move.source) in WILDFLOWER.paid_moves(here.after([move]))
    ]


def assert_ends_truly(gif, replay):
    game = Game.restore(replay.rules, replay.deal, tuple(replay.steps))
    gif.seek(gif.n_frames - 1)
    assert np.array_equal(
        gif.convert("RGB"), rgb(draw_board(Scene(game.rules, game.position, game.cost, last=game.steps[-1])))
    )


@every_game
def test_a_replay_shows_the_true_boards_and_rests_on_the_win(rules):
    game = won_game(rules)
    data = Replay(rules, game.deal, game.steps, proven(20), True).run(never)
    gif, positions = Image.open(BytesIO(data)), game.positions()
    assert len(data) < 2_000_000
    for made in (0, 1, game.turns // 2, game.turns):
        gif.seek(made * (len(GLIDE) + 1))
        scene = Scene(
            rules, positions[made], cost_of(game.moves[:made]), proven(20), game.steps[made], four_colours=True
        )
        assert np.array_equal(gif.convert("RGB"), rgb(draw_board(scene.seated(game.deal, game.moves[:made]))))
    assert gif.tell() == gif.n_frames - 1
    assert gif.info["duration"] >= 3000


def test_a_game_with_no_move_is_one_frame():
    assert frames(Replay(WILDFLOWER, 1, [()], None, False)).n_frames == 1


@pytest.mark.parametrize("moves", [MOST_GLIDING + 1, MOST_SHOWN])
def test_a_long_game_shows_every_move(moves):
    replay = wandering(moves)
    assert frames(replay).n_frames == moves + 1
    assert "move by move" in replay.description
    assert not replay.note


@pytest.mark.parametrize("moves", [MOST_SHOWN + 1, MAX_MOVES])
def test_a_longer_game_is_cut_down_and_says_so(moves):
    replay = wandering(moves)
    gif = frames(replay)
    assert gif.n_frames == SAMPLES + 1
    assert "move by move" not in replay.description
    assert "skips" in replay.note
    assert_ends_truly(gif, replay)


def test_the_longest_game_that_glides_is_small_enough():
    assert frames(wandering(MOST_GLIDING)).n_frames == MOST_GLIDING * (len(GLIDE) + 1) + 1


def test_an_interrupted_replay_goes_to_its_end():
    replay, answers = wandering(30), iter([False])
    gif = frames(replay, interrupted=lambda: next(answers, True))
    assert gif.n_frames == len(GLIDE) + 2
    assert_ends_truly(gif, replay)


def test_a_replay_can_be_sent_to_another_process():
    replay = wandering(5)
    assert pickle.loads(pickle.dumps(replay)).run(never) == replay.run(never)
