"""Which puzzle a player is given, and how the stock keeps up."""

from itertools import count, islice
from random import Random

import pytest

from benchmarks.ladder import climb, most_of_one_theme
from data import ladder, puzzle_stock
from engine.puzzles.skill import HARD_ENOUGH, Skill, after_attempt
from engine.puzzles.starter import starter_puzzles
from engine.rules.catalogue import GAMES, MINI_BUFFALO_BILL, MINI_WILDFLOWER
from engine.solver.composing import make_puzzles
from play import profile
from play.game import starting
from play.puzzle import record, stock
from play.solver import jobs
from tests.engine.test_solver import every_game


@pytest.fixture(autouse=True)
def no_limit_on_pace(monkeypatch):
    async def allow(*_):
        pass

    monkeypatch.setattr(starting, "check_pace", allow)


@pytest.fixture
def no_refills(monkeypatch):
    monkeypatch.setattr(stock, "BATCH", 0)


def always(_):
    return True


def never(_):
    return False


def deals(trials):
    return [trial.puzzle.deal for trial in trials]


@every_game
@pytest.mark.parametrize("solves", [always, never])
async def test_no_theme_is_over_a_third_of_any_twelve(club, no_refills, rules, solves):
    trials = await climb(club.player("Ann"), rules, 30, solves)
    assert most_of_one_theme(trials) <= 4 and most_of_one_theme(trials[:3]) == 1
    assert len(set(deals(trials))) == 30 and not any(trial.had_to_wait for trial in trials)


async def test_themes_are_counted_across_games_and_in_unrated_attempts(club, no_refills):
    ann, trials = club.player("Ann"), []
    for rules in [*GAMES.values()] * 5:
        trials += await climb(ann, rules, 1, never)
        await ann.db.write.all("UPDATE puzzle_attempts SET rating = NULL")
    assert most_of_one_theme(trials) <= 4


@every_game
async def test_a_beginner_gets_easy_puzzles_with_few_cards(club, no_refills, rules):
    for trial in await climb(club.player("Ann"), rules, 12, never):
        assert trial.puzzle.rating < 1000 and trial.puzzle.game.position.cards_left <= 24


async def test_a_puzzle_is_drawn_at_random(club, no_refills):
    firsts = set()
    for name in "ABCDEFGHIJKL":
        firsts.update(deals(await climb(club.player(name), MINI_WILDFLOWER, 1, always)))
        await club.core.db.write.all("UPDATE puzzles SET served_at = 0")
    assert len(firsts) > 3


async def test_starting_again_after_forget_brings_other_puzzles(club, no_refills):
    first = await climb(ann := club.player("Ann"), MINI_WILDFLOWER, 15, always)
    await profile.forget(ann)
    assert set(deals(first)).isdisjoint(deals(await climb(ann, MINI_WILDFLOWER, 15, always)))


@pytest.mark.parametrize(("solved", "puzzle"), [(True, 500), (False, 2400)])
def test_a_rating_settles_and_stays_settled_even_if_every_result_is_foregone(solved, puzzle):
    skill, settled = Skill(), []
    for _ in range(5000):
        skill, _ = after_attempt(skill, Skill(puzzle, 100), solved=solved)
        settled.append(skill.is_settled)
    assert settled == sorted(settled) and settled[80]


async def test_the_count_of_puzzles_to_settle_is_about_right(club, no_refills):
    rng = Random(1)
    trials = await climb(club.player("Ann"), MINI_WILDFLOWER, 25, lambda _: rng.random() < 0.7)
    needed = [Skill().puzzles_to_settle] + [trial.skill.puzzles_to_settle for trial in trials]
    assert abs(needed.index(0) - needed[0]) <= 5 and needed == sorted(needed, reverse=True)


@pytest.mark.slow
async def test_a_player_who_solves_everything_keeps_getting_hard_puzzles(club, monkeypatch):
    """`python -m benchmarks.ladder top` does this for 5,000 attempts. Here the stock starts nearly used up."""
    monkeypatch.setattr(jobs, "random_deal", count(1).__next__)
    monkeypatch.setattr(stock, "BATCH", 50)
    await club.core.db.write.all(
        """DELETE FROM puzzles WHERE rating >= ?1 AND id NOT IN (
            SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY game, theme) n FROM puzzles WHERE rating >= ?1)
            WHERE n <= 2
        )""",
        [HARD_ENOUGH],
    )
    await ladder.set_skill(club.core.db.write, (ann := club.player("Ann")).id, Skill(2600, 139), 240)
    trials = await climb(ann, MINI_WILDFLOWER, 24, always)
    assert min(trial.puzzle.rating for trial in trials) >= HARD_ENOUGH and most_of_one_theme(trials) <= 4
    assert not any(trial.had_to_wait for trial in trials) and (await record.ladder_of(ann, 0)).own


async def test_puzzles_are_made_at_once_for_a_player_who_has_none_left(club, no_refills):
    await club.core.db.write.all("DELETE FROM puzzles WHERE game = 'mini-buffalo-bill'")
    trials = await climb(club.player("Ann"), MINI_BUFFALO_BILL, 6, always)
    assert trials[0].had_to_wait and most_of_one_theme(trials) <= 2


async def test_a_game_that_is_new_to_a_database_gets_its_starter_puzzles(club):
    sql = club.core.db.write
    await sql.all("DELETE FROM puzzles WHERE game = 'freecell' OR game = 'wildflower' AND rating > 1000")
    (others,) = await sql.column("SELECT count(*) FROM puzzles")
    await club.core.puzzle_stock.open()
    added = sum(puzzle.rules.id == "freecell" for puzzle in starter_puzzles())
    assert await sql.column("SELECT count(*) FROM puzzles") == [others + added] and added


async def test_nothing_is_made_while_the_stock_is_ample(club, monkeypatch):
    monkeypatch.setattr(jobs.MakePuzzles, "run", lambda *_: pytest.fail("the stock was refilled"))
    assert len(await climb(club.player("Ann"), MINI_WILDFLOWER, 8, always)) == 8


async def test_the_stock_takes_no_more_of_a_kind_that_lies_unused(club):
    sql, (puzzle,) = club.core.db.write, islice(make_puzzles(MINI_WILDFLOWER, count(1)), 1)

    async def added():
        await puzzle_stock.add(sql, puzzle, most_spare=1)
        return (await sql.column("SELECT count(*) FROM puzzles"))[0] - len(starter_puzzles())

    await sql.all("UPDATE puzzles SET rating = ?", [puzzle.rating])
    assert await added() == 0
    await sql.all("UPDATE puzzles SET served_at = 1")
    assert await added() == 1
