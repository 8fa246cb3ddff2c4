"""Boards on a phone, in Chromium."""

import pytest

from benchmarks.controls import boards, switch_text_board


@pytest.mark.parametrize("text_board", [False, True])
@pytest.mark.slow
async def test_a_first_game_fits_a_phone_however_badly_it_is_played(visitor, text_board):
    if text_board:
        await switch_text_board(visitor.page)
    for game in ("wildflower", "buffalo-bill", "freecell"):
        sizes = [size async for size in boards(visitor.page, game, 100_001, well=False)]
        assert len(sizes) > 20
        assert not [row for size in sizes for row in size.misfits]
        assert max(size.rows for size in sizes) <= (7 if text_board else 6)
        assert text_board or max(size.board for size in sizes) <= 720
