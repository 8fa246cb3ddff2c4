"""What an upgrade does to the stock of puzzles, to ratings, and to the pool of Minis."""

from benchmarks.ladder import climb
from data import ladder, puzzles
from engine.puzzles.puzzle import Theme
from engine.puzzles.starter import starter_puzzles
from engine.results.starter import starter_ratings
from engine.rules.catalogue import MINI_BUFFALO_BILL
from play.player import Player
from stand_in.storage import query
from tests.cores import open_test_core
from tests.data.test_upgrade import first_release

CAT, SERVER = 5, 7
OLD_PUZZLE = "mini-buffalo-bill|{deal}|||500|hold-back,right-twin"


def old_puzzle(number, owner="NULL"):
    content = OLD_PUZZLE.format(deal=number)
    return f"INSERT INTO puzzles VALUES ({number}, 'mini-buffalo-bill', {number}, 500, 100, {owner}, NULL, '{content}')"


async def test_the_old_puzzles_are_retired_and_their_attempts_are_kept(tmp_path):
    path = first_release(
        tmp_path,
        *(old_puzzle(9001), old_puzzle(9002), old_puzzle(9003, owner=CAT)),
        f"""INSERT INTO games (id, player, game, deal, private, first, started_at, touched_at, steps, kind, outcome)
        VALUES (99, {CAT}, 'mini-buffalo-bill', 9001, 1, 0, 0, 0, ';', 'puzzle', 'given-up')""",
        f"INSERT INTO puzzle_attempts VALUES (99, {CAT}, 9001, 0, 710, -190)",
        version=3,
    )
    for _ in range(2):
        async with open_test_core(path) as core:
            assert query(path, "SELECT count(theme) FROM puzzles") == [(len(starter_puzzles()),)]
            assert (await puzzles.attempt(core.db.read, 99)).stocked.puzzle.deal == 9001
    async with open_test_core(path) as core:
        assert await ladder.history(core.db.read, CAT, 9) == [(0, 710, False, (Theme.HOLD_BACK, Theme.RIGHT_TWIN))]
        await core.db.write.all("UPDATE puzzles SET rating = 2000 WHERE theme IS NOT NULL")
        (trial,) = await climb(Player(core, 6, "Dan"), MINI_BUFFALO_BILL, 1, lambda _: True)
        assert trial.puzzle.deal > 9003
    assert query(path, "SELECT deal FROM puzzles WHERE deal IN (9001, 9002, 9003) ORDER BY deal") == [
        ("9001",),
        ("9003",),
    ]


async def test_a_player_whose_rating_came_unsettled_is_back_on_the_ladder(tmp_path):
    path = first_release(
        tmp_path,
        f"INSERT INTO puzzle_ratings VALUES ({CAT}, 2560.7, 163, 240), (6, 1000, 200, 4)",
        f"INSERT INTO ladder VALUES ({CAT}, {SERVER}, NULL), (6, {SERVER}, NULL)",
        version=3,
    )
    async with open_test_core(path) as core:
        assert [(rung.player, rung.rating) for rung in await ladder.page(core.db.read, SERVER, 0)] == [(CAT, 2561)]
        assert (await ladder.skill_of(core.db.read, CAT))[0].is_settled


async def test_short_minis_leave_the_pool_and_every_starter_deal_is_in_it(tmp_path):
    starter = {(str(rating.deal),) for rating in starter_ratings() if rating.game == MINI_BUFFALO_BILL.id}
    pooled = """INSERT OR REPLACE INTO deals (game, deal, verdict, par, optimal, pool, line)
        VALUES ('mini-buffalo-bill', {}, 'winnable', 1, 1, 'easy', '')"""
    path = first_release(tmp_path, pooled.format(2000055), pooled.format(*min(starter)), version=3)
    async with open_test_core(path):
        assert set(query(path, "SELECT deal FROM deals WHERE game = 'mini-buffalo-bill' AND pool NOT NULL")) == starter
    assert query(path, "SELECT par FROM deals WHERE game = 'mini-buffalo-bill' AND deal = 2000055") == [(1,)]
