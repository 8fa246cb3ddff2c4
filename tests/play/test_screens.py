"""What a game says and offers."""

from dataclasses import replace

import pytest

from data import deals, standings
from engine.errors import Refusal
from engine.results.findings import Solution, Verdict
from engine.rules.catalogue import BUFFALO_BILL, MINI_WILDFLOWER, WILDFLOWER
from engine.solver import solve
from play import notices, profile
from play.daily import dailies
from play.daily.ending import PlaceToday
from play.game import acts, lessons, resume, starting
from play.game.open_game import look_at
from play.game.screens import Ended, Playing
from play.game.starting import NewGame
from play.modes import daily as daily_mode
from play.modes import lesson
from play.offers import Act, Offer
from render.notices import LABELS
from tests.bot.world import over_par, solved
from tests.play.steps import daily, deal, do, kinds, of, offered, paste_win, play, win

DAY = 86400


def test_every_offer_has_a_label():
    assert set(LABELS) == set(Act) - {Act.MOVE, Act.TYPE, Act.START, Act.RESUME}


async def test_go_back_leads_to_the_last_position_that_can_be_won(club):
    dealt = await deal(club.player("Ann"), WILDFLOWER, 2000537)
    stuck = await play(dealt, "3C-r-4 4C-4-6 8S-r-5 2C-2-6 3C-6-2 3D-r-6")
    assert (kinds(stuck), offered(stuck)) == ([notices.STUCK], [Act.GO_BACK, Act.GIVE_UP])
    saved = (await do(stuck, Act.GO_BACK)).opened.saved
    here, after = stuck.opened.game.positions()[saved.game.turns :][:2]
    assert [solve(WILDFLOWER, position, 60).verdict for position in (here, after)] == [Verdict.WINNABLE, Verdict.LOST]
    assert (saved.assisted, saved.game.undos) == (False, 6 - saved.game.turns)


async def test_going_back_from_the_deepest_digs_and_trying_another_wins_in_the_end(club):
    now, tried = await deal(club.player("Ann"), BUFFALO_BILL, 2000160), set()
    while not isinstance(now, Ended):
        game = now.opened.game
        if Act.GO_BACK in offered(now):
            now = await do(now, Act.GO_BACK)
            assert kinds(now) == [notices.WayBack]
        else:
            dig = max(
                (line for line in game.rules.decisions(game.position) if (game.position, line) not in tried), key=len
            )
            tried.add((game.position, dig))
            now = await do(now, Act.MOVE, move=dig)
    assert not now.opened.saved.assisted


async def test_go_back_tells_nothing_about_a_game_that_is_not_stuck(club):
    with pytest.raises(Refusal, match="not stuck"):
        await do(await play(await deal(club.player("Ann"), WILDFLOWER, 2000537), "3C-r-4"), Act.GO_BACK)


async def test_a_lost_deal_offers_no_way_back_and_no_help(club):
    lost = await deal(club.player("Ann"), MINI_WILDFLOWER, 100200)
    for screen in (lost, await do(lost, Act.HINT), *[await do(lost, Act.COACH, confirmed=yes) for yes in (0, 1)]):
        assert (kinds(screen), offered(screen), type(screen)) == ([notices.DEAL_LOST], [Act.NEW], Playing)
        assert not screen.controls[Act.HINT] and Offer(Act.COACH) not in screen.menu
        assert not screen.opened.saved.assisted


async def test_only_what_needs_a_position_is_refused_on_an_old_board(club):
    now = await play(await deal(club.player("Ann"), WILDFLOWER, 100001), "5S-r-2")
    assert (await acts.perform(now.opened, Offer(Act.UNDO, revision=0))).why == notices.STALE
    assert (await acts.perform(now.opened, Offer(Act.HINT, revision=0))).question.asked == notices.ASK_HINT


async def test_a_hint_that_beats_par_lowers_it(club):
    await deals.add(club.core.db.write, replace(solved("wildflower"), solution=Solution(Verdict.WINNABLE, over_par(4))))
    now = await deal(club.player("Ann"), WILDFLOWER, 100001)
    hinted = await do(now, Act.HINT, confirmed=True)
    assert (now.opened.saved.par.moves, hinted.notice.count, hinted.opened.saved.par.moves) == (19, 15, 15)


async def test_a_win_led_by_hints_is_not_graded(club):
    hinted = await do(await deal(club.player("Ann"), MINI_WILDFLOWER, 100001), Act.HINT, confirmed=True)
    assert (await win(hinted)).headline == notices.Won((8, None))


async def test_the_coach_shows_its_state_and_can_be_turned_off_for_one_game(club):
    await profile.change(ann := club.player("Ann"), profile.Setting.COACH, True)
    now = await deal(ann, WILDFLOWER, 100001)
    assert Offer(Act.STOP_COACH) in now.menu
    now = await play(await do(now, Act.STOP_COACH), "5S-r-2")
    assert Offer(Act.COACH) in now.menu and not now.opened.saved.assisted
    assert Offer(Act.STOP_COACH) in (await deal(ann, WILDFLOWER, 100002)).menu


async def test_a_first_game_offers_the_lesson_for_its_opening_turns(club):
    boards = [await deal(club.player("Ann"), WILDFLOWER, 2000537)]
    for move in ("3C-r-4", "4C-4-6", "8S-r-5"):
        boards.append(await play(boards[-1], move))
    assert [offered(board) for board in boards] == [[Act.LESSON]] * 3 + [[]]


async def test_the_lesson_guides_after_a_stray_move_and_a_restart(club):
    first = await of(await lessons.begin(club.player("Ann"), WILDFLOWER))
    astray = await play(first, "2D-2-3")
    assert astray.marked and not astray.offers
    restarted = await do(astray, Act.RESTART, confirmed=True)
    assert (restarted.notice, restarted.marked) == (first.notice, first.marked)
    assert kinds(await do(restarted, Act.GIVE_UP, confirmed=True)) == [notices.GaveUp, lesson.REPEATS]


async def test_a_daily_that_crosses_midnight_says_so(club):
    begun = await daily(ann := club.player("Ann"), MINI_WILDFLOWER)
    for kind in (daily_mode.LATE, daily_mode.OVERDUE):
        club.now += DAY
        assert kinds(await of(await look_at(ann, begun.opened.saved.id))) == [kind]


@pytest.mark.parametrize("is_safe", [False, True])
async def test_yesterdays_game_is_offered_only_if_the_streak_depends_on_it(club, is_safe):
    await daily(ann := club.player("Ann"), WILDFLOWER)
    mini = await daily(ann, MINI_WILDFLOWER)
    if is_safe:
        await win(mini)
    club.now += DAY
    today = await daily(ann, MINI_WILDFLOWER)
    assert [Act.YESTERDAY in offered(one) for one in (today, await win(today))] == [not is_safe] * 2


async def test_the_next_daily_passes_over_this_one_and_one_that_was_erased(club):
    await daily(ann := club.player("Ann"), MINI_WILDFLOWER)
    await profile.forget(ann)
    await daily(club.player("Bob"), BUFFALO_BILL)
    assert (await do(await daily(ann, WILDFLOWER), Act.DAILY)).opened.game.rules == BUFFALO_BILL


async def test_equal_scores_share_a_place_however_long_they_took(club):
    await paste_win(await daily(club.player("Ann"), MINI_WILDFLOWER))
    slow = await daily(club.player("Bob"), MINI_WILDFLOWER)
    club.now += 100
    assert PlaceToday(count=25, place=1, winners=2) in (await win(slow)).lines
    board = await standings.for_day(club.core.db.read, 7, MINI_WILDFLOWER.id, await club.core.calendar.today())
    assert [row.place for row in board.rows] == [1, 1]
    assert await dailies.to_show(club.player("Bob")) == MINI_WILDFLOWER


@pytest.mark.parametrize("typed", ["wild flower", "Wild-Flower", " WILD  FLOWER "])
async def test_a_name_can_be_typed_in_two_words(club, typed):
    await deal(ann := club.player("Ann"), WILDFLOWER, 100001)
    await deal(ann, MINI_WILDFLOWER, 100001)
    assert (await resume.resume(ann, typed)).game.rules == WILDFLOWER


async def test_undo_and_redo_can_be_typed(club):
    moved = await play(await deal(club.player("Ann"), WILDFLOWER, 100001), "5S-r-2")
    undone = await do(moved, Act.TYPE, text='"UNDO"')
    redone = await do(undone, Act.TYPE, text="redo ")
    assert (undone.opened.game.turns, redone.opened.game.steps) == (0, moved.opened.game.steps)


async def test_a_question_that_is_out_of_date_is_not_obeyed(club):
    moved = await play(await deal(ann := club.player("Ann"), WILDFLOWER, 100001), "5S-r-2")
    asked = await do(moved, Act.RESTART)
    await play(moved, "4D-3-2")
    answer = await acts.perform(await look_at(ann, moved.opened.saved.id), asked.yes)
    assert (asked.question, answer.why, answer.opened.game.turns) == (notices.AskRestart(1), notices.STALE, 2)


async def test_a_hint_stays_until_the_game_moves_on(club):
    hinted = await do(await deal(club.player("Ann"), WILDFLOWER, 100001), Act.HINT, confirmed=True)
    assert (await do(hinted, Act.LOOK)).marked == hinted.marked != ()
    assert not (await do(await do(hinted, Act.MOVE, move=hinted.marked), Act.LOOK)).marked


async def test_play_again_on_a_shared_board_is_shared_or_is_not_offered(club):
    begun = await of(await starting.start(ann := club.player("Ann"), NewGame(WILDFLOWER, together=True), "100001"))
    ended = await do(begun, Act.GIVE_UP, confirmed=True)
    assert (await do(ended, Act.PLAY_AGAIN)).opened.is_everyones
    unable_to_post = replace(ann, may_post=False, in_private=True)
    assert offered(await of(await look_at(unable_to_post, begun.opened.saved.id))) == [Act.REVIEW, Act.PRACTISE]
