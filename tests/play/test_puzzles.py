"""Puzzles: how an attempt is judged and rated, and what comes next."""

from datetime import date

import pytest

from data import ladder, puzzles
from engine.errors import Refusal
from engine.puzzles.skill import Skill, after_attempt
from engine.results.findings import Reach, Slip, Solution, Verdict
from engine.rules.catalogue import BUFFALO_BILL, FREECELL, MINI_BUFFALO_BILL, MINI_WILDFLOWER, WILDFLOWER
from engine.rules.game import Game
from engine.rules.moves import cost_of, format_line
from engine.rules.plans import next_decision
from engine.solver import solve
from engine.solver.judging import judge
from play import profile
from play.game import lessons, resume
from play.game.review import GAVE_UP
from play.game.screens import Asking, Ended
from play.modes import puzzle as puzzle_mode
from play.notices import FirstWords
from play.offers import Act, Offer
from play.puzzle import choosing, mistakes, notices, record
from play.server import names
from tests.games import best_cost
from tests.play.steps import deal, do, kinds, of, offered, play, said, solve_puzzle, win

DAY = 86400
FRESH = [notices.Goal, notices.HOME_IS_FREE]


async def puzzle(player, rules=None):
    return await of(await choosing.next_puzzle(player, rules))


async def skill(player):
    return await ladder.skill_of(player.db.read, player.id)


def first_taps(screen, reach):
    game, given = screen.opened.game, screen.opened.mode.puzzle
    taps = game.rules.decisions(game.position) + [(move,) for move in game.rules.paid_moves(game.position)]
    return [tap for tap in taps if judge(given, game.play(tap), 10).reach is reach]


async def miss(screen):
    return await do(screen, Act.MOVE, move=first_taps(screen, Reach.NO)[0])


@pytest.mark.parametrize("rules", [WILDFLOWER, BUFFALO_BILL, FREECELL], ids=lambda rules: rules.id)
async def test_solving_raises_the_rating_and_no_deal_comes_twice(club, rules):
    now, ratings, deals = await puzzle(ann := club.player("Ann"), rules), [Skill().rating], set()
    for _ in range(20):
        assert (kinds(now), now.opened.moves_made, now.controls[Act.UNDO]) == (FRESH, 0, False)
        deals.add(now.opened.game.deal)
        solved = await solve_puzzle(now)
        assert kinds(solved)[0] is notices.SOLVED and solved.opened.moves_made == solved.opened.par.moves
        ratings.append((await skill(ann))[0].rating)
        now = await do(solved, Act.PUZZLE)
    assert ratings == sorted(set(ratings)) and len(deals) == 20 and now.opened.game.rules == rules


async def test_any_line_within_the_target_is_right(club):
    now = await puzzle(club.player("Ann"), MINI_WILDFLOWER)
    while not (others := [tap for tap in first_taps(now, Reach.YES) if tap[0] != now.opened.mode.puzzle.line[0]]):
        club.now += 5
        now = await do(await do(now, Act.SKIP, confirmed=True), Act.PUZZLE)
    assert kinds(await solve_puzzle(await do(now, Act.MOVE, move=others[0])))[0] is notices.SOLVED


@pytest.mark.parametrize("patience", [0, 60])
async def test_a_miss_is_proven_and_explained_and_a_second_try_is_not_rated(club, monkeypatch, patience):
    monkeypatch.setattr(puzzle_mode, "PATIENCE", patience)
    missed = await miss(await puzzle(ann := club.player("Ann"), MINI_BUFFALO_BILL))
    opened = missed.opened
    best = best_cost(opened.game.rules, opened.game.position)
    assert best is None or opened.moves_made + best > opened.par.moves
    assert kinds(missed)[:3] == [notices.OutOfReach, notices.Because, notices.Rating] and offered(missed) == [
        Act.TRY_AGAIN,
        Act.SHOW_ME,
        Act.PUZZLE,
    ]
    assert missed.named
    after_miss = await skill(ann)
    again = await do(missed, Act.TRY_AGAIN)
    assert (
        kinds(again) == [notices.Goal, notices.RatingAfterMiss]
        and kinds(await solve_puzzle(again))[0] is notices.SOLVED_LATER
    )
    assert await skill(ann) == after_miss and after_miss[0].rating < Skill().rating


async def test_a_missed_puzzle_takes_no_move_until_the_miss_is_undone(club):
    missed = await miss(await puzzle(club.player("Ann"), FREECELL))
    line = format_line(missed.opened.mode.puzzle.line)
    with pytest.raises(Refusal, match="That try has missed"):
        await do(missed, Act.TYPE, text=line)
    game = missed.opened.game
    tapped = await do(missed, Act.MOVE, move=game.rules.decisions(game.position)[0])
    assert tapped.opened.game == game and tapped.offers == missed.offers
    undone = await do(missed, Act.TYPE, text="undo")
    assert kinds(await do(undone, Act.TYPE, text=line))[0] is notices.SOLVED_LATER


async def test_show_me_marks_every_move_of_a_win(club):
    now = await do(await miss(await puzzle(club.player("Ann"))), Act.SHOW_ME)
    while not isinstance(now, Ended):
        now = await do(now, Act.MOVE, move=now.marked)
    assert (kinds(now)[0], now.opened.moves_made) == (notices.SHOWN, now.opened.par.moves)
    assert not now.is_celebrated


@pytest.mark.parametrize(
    "offer", [*map(Offer, [Act.UNDO, Act.HINT, Act.SKIP, Act.PUZZLE]), Offer(Act.TYPE, text="undo")]
)
async def test_whatever_counts_as_a_miss_asks_first_and_then_shows_the_new_rating(club, offer):
    await ladder.set_skill(club.core.db.write, (ann := club.player("Ann")).id, strong := Skill(1900, 100), 0)
    now = await puzzle(ann, WILDFLOWER)  # A hard one is not over after one move.
    now = await do(now, Act.MOVE, move=now.opened.mode.puzzle.line[:1])
    asked = await do(now, offer)
    assert isinstance(asked, Asking) and await skill(ann) == (strong, 0)
    shown = next(notice for notice in said(await do(now, asked.yes)) if isinstance(notice, notices.Rating))
    rated, count = await skill(ann)
    assert shown.rating == round(rated.rating) < strong.rating and count == 1


async def test_each_game_keeps_its_own_open_puzzle(club):
    ann = club.player("Ann")
    first, again = [
        [(await puzzle(ann, rules)).opened.saved.id for rules in (WILDFLOWER, MINI_WILDFLOWER)] for _ in "12"
    ]
    assert first == again and len(set(first)) == 2 and await skill(ann) == (Skill(), 0)


async def test_the_three_puzzles_after_a_lesson_are_not_rated(club):
    now = await win(await of(await lessons.begin(ann := club.player("Ann"), WILDFLOWER)))
    await do(now, Act.PRACTISE)  # Neither another game nor an unplayed puzzle uses up a warm-up.
    await puzzle(ann, BUFFALO_BILL)
    for number in (1, 2, 3):
        now = await do(now, Act.PUZZLE)
        assert now.opened.subtitle == f"Warm-up {number} of 3"
        now = await solve_puzzle(await do(now, Act.HINT))
        assert await skill(ann) == (Skill(), 0) and notices.Rating not in kinds(now)
    await solve_puzzle(await do(now, Act.PUZZLE))
    assert (await skill(ann))[1] == 1


async def test_asking_again_and_a_double_tap_on_next_cost_nothing(club):
    first = await puzzle(ann := club.player("Ann"))
    assert (await puzzle(ann)).opened.saved.id == first.opened.saved.id
    solved = await solve_puzzle(first)
    assert len({(await do(solved, Act.PUZZLE)).opened.saved.id for _ in range(2)}) == 1
    assert (await skill(ann))[1] == 1


def test_only_a_settled_player_moves_a_puzzles_rating():
    given = Skill(1000, 100)
    assert after_attempt(Skill(), given, solved=True)[1] == given
    assert after_attempt(Skill(1000, 100), given, solved=True)[1].rating < given.rating


async def test_a_puzzle_gives_no_deal_number_and_counts_as_no_game(club):
    now = await puzzle(ann := club.player("Ann"))
    number = str(now.opened.game.deal)
    assert number not in now.opened.subtitle and not await resume.find(ann, number, 9, whole=True)
    with pytest.raises(Refusal, match="no review"):
        await do(await solve_puzzle(now), Act.REVIEW)
    assert (await profile.look_back(ann, None)).record.games == 0
    assert kinds(await deal(ann, WILDFLOWER, 100001)) == [FirstWords]


async def test_the_ladder_lists_settled_ratings_in_their_own_server_until_a_hide_or_forget(club):
    ann, bob = club.player("Ann"), club.player("Bob", may_moderate=True)

    async def listed(viewer):
        return [rung.name for rung in (await record.ladder_of(viewer, 0)).rungs]

    while not (await skill(ann))[0].is_settled:
        assert await listed(bob) == []
        now = await puzzle(ann)
        await (solve_puzzle(now) if (await skill(ann))[1] % 3 else miss(now))
    assert await listed(bob) == ["Ann"] and await listed(club.player("Bob", 8)) == []
    assert (await record.record_of(ann)).weakest
    for hidden in (True, False):
        await names.set_hidden(bob, ann.id, hidden)
        assert await listed(bob) == ([] if hidden else ["Ann"])
    await profile.forget(ann)
    assert await listed(bob) == [] and await record.record_of(ann) is None and await skill(ann) == (Skill(), 0)


async def reviewed_loss(player):
    now = await deal(player, MINI_BUFFALO_BILL, 2000046)
    for fan in (1, 1, 1, 1, 5, 5):
        parking = [move for move in MINI_BUFFALO_BILL.paid_moves(now.opened.game.position) if move.source == fan]
        now = await play(now, str(*parking))
    return await do(await do(now, Act.GIVE_UP, confirmed=True), Act.REVIEW)


async def test_a_reviewed_mistake_comes_back_on_later_days_until_it_is_solved(club):
    review = await reviewed_loss(ann := club.player("Ann"))
    (finding,) = review.findings
    served = []
    for days, how in ((0, solve_puzzle), (1, miss), (0, solve_puzzle), (1, solve_puzzle), (0, miss), (9, miss)):
        club.now += days * DAY
        now = await puzzle(ann)
        served.append(now.opened.mode.attempt.stocked.is_mistake and now.opened.game.position == finding.position)
        await how(now)
    assert served == [False, True, False, True, False, False]
    assert (await skill(ann))[1] == 4 and kinds(await puzzle(club.player("Bob"))) == FRESH
    await profile.forget(ann)
    assert not await ann.db.read.all("SELECT 1 FROM puzzles WHERE owner")


async def test_a_mistake_can_be_dropped(club):
    await reviewed_loss(ann := club.player("Ann"))
    club.now += DAY
    mistake = await puzzle(ann)
    assert Offer(Act.DROP) in mistake.menu and kinds(await do(mistake, Act.DROP)) == FRESH
    assert not await puzzles.mistake_due(ann.db.read, ann.id, None, date.max)


async def test_a_mistake_of_few_moves_and_many_taps_is_solved_by_one_dig(club):
    game = Game.start(BUFFALO_BILL, 2000126)
    line = solve(BUFFALO_BILL, game.position, 60, par=True).line
    while line and cost_of(tap := next_decision(BUFFALO_BILL, game.position, line)) < 2:
        game = game.play(tap)
        line = line[len(game.steps[-1]) :]
    await mistakes.keep(
        ann := club.player("Ann"), game.play(tap), Slip(game.turns, Solution(Verdict.WINNABLE, line), 1, True)
    )
    club.now += DAY
    mistake = await puzzle(ann)
    assert kinds(mistake) == [notices.LONG_MISTAKE] and mistake.opened.par.moves <= 4
    assert kinds(await do(mistake, Act.MOVE, move=tap)) == [notices.MISTAKE_MENDED]


async def test_the_move_that_go_back_named_is_in_the_review_and_comes_back_as_a_puzzle(club):
    stuck = await play(
        await deal(ann := club.player("Ann"), WILDFLOWER, 2000537), "3C-r-4 4C-4-6 8S-r-5 2C-2-6 3C-6-2 3D-r-6"
    )
    back = await do(stuck, Act.GO_BACK)
    review = await do(await do(back, Act.GIVE_UP, confirmed=True), Act.REVIEW)
    (finding,) = [finding for finding in review.findings if finding.is_worst]
    game, slip = finding.notice.slip
    assert game.steps[slip.turns + 1] == back.notice.move.line and review.summary == GAVE_UP
    assert (await do(review, finding.retry)).opened.game.position == back.opened.game.position
    club.now += DAY
    assert (await puzzle(ann)).opened.game.position == back.opened.game.position


async def test_a_long_mistake_is_solved_by_getting_past_it(club):
    wasteful = await play(await deal(ann := club.player("Ann"), WILDFLOWER, 100001), "5S-r-6 5S-6-2")
    await do(await do(wasteful, Act.GIVE_UP, confirmed=True), Act.REVIEW)
    club.now += DAY
    assert kinds(await play(await puzzle(ann), "5S-r-2")) == [notices.MISTAKE_MENDED]
    assert not await puzzles.mistake_due(ann.db.read, ann.id, None, (await club.core.calendar.today()).replace(2030))


@pytest.mark.parametrize(
    ("rules", "daily"), [(MINI_WILDFLOWER,) * 2, (MINI_BUFFALO_BILL, BUFFALO_BILL)], ids=lambda rules: rules.id
)
async def test_the_lesson_leads_to_three_easy_puzzles_and_then_to_its_familys_daily(club, rules, daily):
    now = await win(await of(await lessons.begin(club.player("Ann"), rules)))
    for _ in range(3):
        now = await do(now, now.offers[0])
        assert now.opened.game.rules == rules and now.opened.mode.puzzle.rating < Skill().rating + 50
        now = await solve_puzzle(now)
    assert (now.offers[0].act, now.offers[0].rules) == (Act.DAILY, daily)
