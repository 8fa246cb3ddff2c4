"""What each button does."""

from bot.buttons import actions
from bot.buttons.router import Router
from bot.screens import daily, profile
from bot.screens.game import hints, menu, review, rules, starting, table, turns
from bot.screens.match import matches
from bot.screens.server import leaderboard, post, sharing


def make_router() -> Router:
    router = Router()
    router.add(actions.NEW_GAME, starting.new_game)
    router.add(actions.NUMBERED_GAME, starting.numbered_game)
    router.add(actions.SAME_DEAL, starting.same_deal)
    router.add(actions.RULES, rules.teach)

    router.add(actions.DAILY, daily.play_daily)
    router.add(actions.PAST_DAILY, daily.past_daily)
    router.add(actions.OWN_ATTEMPT, daily.own_attempt)
    router.add(actions.PAST_PAR_LINE, review.past_par_line)
    router.add(actions.PAST_BEST, review.past_best)

    router.add(actions.LESSON, rules.lesson)
    router.add(actions.PLAY_TOGETHER, starting.play_together)
    router.add(actions.TAKE_CHALLENGE, matches.take_challenge)
    router.add(actions.PRACTISE_MATCH, matches.practise)
    router.add(actions.JOIN_RACE, matches.join)
    router.add(actions.LEAVE_RACE, matches.leave)
    router.add(actions.START_RACE, matches.start)
    router.add(actions.MATCH_BOARD, matches.own_board)
    router.add(actions.REMATCH, matches.rematch)

    router.add(actions.LEADERBOARD, leaderboard.leaderboard)
    router.add(actions.PAGE, leaderboard.turn_page)
    router.add(actions.POST_BOARD, leaderboard.post_board)
    router.add(actions.REMIND_ME, post.remind_me)
    router.add(actions.STOP_REMINDING, post.stop_reminding)

    router.add(actions.SETTINGS, profile.settings)
    router.add(actions.SET, profile.change_setting)
    router.add(actions.KEEP_DATA, profile.keep)
    router.add(actions.FORGET, profile.forget)

    router.on_board(actions.PLAY, turns.play)
    router.on_board(actions.FINISH, turns.finish)
    router.on_board(actions.UNDO, turns.undo)
    router.on_board(actions.REDO, turns.redo)
    router.on_board(actions.REWIND, turns.rewind)
    router.on_board(actions.GO_BACK, turns.go_back)
    router.on_board(actions.TABLE, table.send_link)
    router.on_board(actions.HINT, hints.ask_for_hint)
    router.on_board(actions.TAKE_HINT, hints.take_hint)
    router.on_board(actions.ASK_FOR_COACH, hints.confirm_coach)
    router.on_board(actions.START_COACH, hints.start_coach)
    router.on_board(actions.MENU, menu.menu)
    router.on_board(actions.BACK, menu.back)
    router.on_board(actions.ALL_MOVES, menu.all_moves)
    router.on_board(actions.GAME_RULES, rules.teach_in_game)
    router.on_board(actions.ASK_TO_GIVE_UP, menu.confirm_giving_up)
    router.on_board(actions.GIVE_UP, menu.give_up)

    router.on_board(actions.REVIEW, review.review)
    router.on_board(actions.RETRY, review.retry)
    router.on_board(actions.REPLAY, review.replay)
    router.on_board(actions.PAR_LINE, review.par_line)
    router.on_board(actions.SHARE, sharing.share)
    router.on_board(actions.CHALLENGE, matches.challenge)
    router.on_board(actions.ADD_TO_SERVER, sharing.add_to_server)
    return router
