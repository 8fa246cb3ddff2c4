"""What each button does."""

from functools import partial

from bot.buttons import actions
from bot.buttons.router import Router
from bot.screens import daily, help, profile
from bot.screens.game import menu, presenting, review, rules, starting
from bot.screens.match import ending, matches
from bot.screens.server import ladder, leaderboard, reminding
from bot.screens.server.managing import Managing
from bot.screens.tournament import listing, playing
from bot.screens.tournament.hosting import Hosting
from play.offers import Act, Drag, Offer


def make_router(managing: Managing, hosting: Hosting) -> Router:
    router = Router()
    router.add(actions.NEW_GAME, starting.new_game)
    router.add(actions.NUMBERED_GAME, starting.numbered_game)
    router.add(actions.SAME_DEAL, starting.same_deal)
    router.add(actions.RULES, rules.teach)
    router.add(actions.HELP, help.switch_game)

    router.add(actions.DAILY, daily.play_daily)
    router.add(actions.PAST_DAILY, daily.past_daily)
    router.add(actions.OWN_ATTEMPT, daily.own_attempt)
    router.add(actions.PAST_PAR_LINE, review.past_par_line)
    router.add(actions.PAST_BEST, review.past_best)

    router.add(actions.LESSON, rules.lesson)
    router.add(actions.PUZZLE, starting.puzzle)
    router.add(actions.TRY_PUZZLE, starting.shared_puzzle)
    router.add(actions.LADDER, ladder.turn_page)
    router.add(actions.PLAY_TOGETHER, starting.play_together)
    router.add(actions.RACE, matches.race)
    router.add(actions.CHALLENGE, matches.challenge)
    router.add(actions.TAKE_CHALLENGE, matches.take_challenge)
    router.add(actions.PRACTISE_MATCH, matches.practise)
    router.add(actions.JOIN_RACE, matches.join)
    router.add(actions.LEAVE_RACE, matches.leave)
    router.add(actions.START_RACE, matches.start)
    router.add(actions.MATCH_BOARD, matches.own_board)
    router.add(actions.REMATCH, matches.rematch)
    router.add(actions.ASK_TO_END, ending.ask)
    router.add(actions.END_MATCH, ending.end)
    router.add(actions.KEEP_OPEN, ending.keep_open)

    router.add(actions.PLAY_ROUND, hosting.play)
    router.add(actions.STANDINGS, hosting.standings)
    router.add(actions.STANDINGS_PAGE, playing.turn_page)
    router.add(actions.ROUNDS, playing.list_rounds)
    router.add(actions.OPEN_ROUND, playing.open_round)
    router.add(actions.RUN_AGAIN, hosting.run_again)
    router.add(actions.TOURNAMENTS, listing.tournaments)
    router.add(actions.PAST_WINNERS, listing.turn_page)
    router.add(actions.NEW_TOURNAMENT, hosting.plan)
    router.add(actions.PLAN_GAME, hosting.set_game)
    router.add(actions.PLAN_ROUNDS, hosting.set_rounds)
    router.add(actions.PLAN_PACE, hosting.set_pace)
    router.add(actions.PLAN_ROLE, hosting.set_role)
    router.add(actions.OPEN_PLAN, hosting.open)

    router.add(actions.LEADERBOARD, leaderboard.latest_board)
    router.add(actions.PAGE, leaderboard.turn_page)
    router.add(actions.RANKING_RULES, leaderboard.ranking_rules)
    router.add(actions.POST_BOARD, leaderboard.post_board)
    router.add(actions.REMIND_ME, reminding.remind_me)
    router.add(actions.STOP_REMINDING, reminding.stop_reminding)

    router.add(actions.SET_UP, managing.show)
    router.add(actions.POST_IN, managing.post_in)
    router.add(actions.POST_AT, managing.set_time)
    router.add(actions.ZONES, managing.show_zones)
    router.add(actions.POST_ZONE, managing.set_zone)
    router.add(actions.POST_OFF, managing.turn_off)
    router.add(actions.MENTION_ROLE, managing.set_mention)
    router.add(actions.AWARD_ROLE, managing.set_awards)
    router.add(actions.CHAMPION_ROLE, managing.name_champion)
    router.add(actions.PUBLIC_IN, managing.set_public_channels)
    router.add(actions.SERVER_LANGUAGE, managing.choose_language)

    router.add(actions.STATS, profile.stats)
    router.add(actions.POST_STATS, profile.post_stats)
    router.add(actions.SETTINGS, profile.settings)
    router.add(actions.SET, profile.change_setting)
    router.add(actions.LANGUAGE, profile.choose_language)
    router.add(actions.KEEP_DATA, profile.keep)
    router.add(actions.FORGET, profile.forget)

    router.offer(actions.PLAY, lambda line: Offer(Act.MOVE, move=line))
    router.offer(actions.TRY, lambda line: Offer(Act.MOVE, move=Drag(line[0], 0)))
    router.offer(actions.REWIND, lambda turns: Offer(Act.REWIND, turns=turns))
    router.offer(actions.RETRY, lambda turns: Offer(Act.RETRY, turns=turns))
    router.offer(actions.RETRY_DEAD_END, lambda number, turns: Offer(Act.RETRY, turns=turns, number=number))
    router.offer(actions.RESUME, lambda game: Offer(Act.RESUME, number=game))
    for offer, action in actions.FOR_OFFER.items():
        router.offer(action, partial(Offer, *offer))
    router.view(actions.MENU, partial(presenting.in_private_if_shared, menu.menu))
    router.view(actions.ALL_MOVES, partial(presenting.in_private_if_shared, menu.all_moves))
    router.view(actions.GAME_RULES, partial(presenting.in_private_if_shared, rules.teach_in_game))
    router.view(actions.TABLE, presenting.table_link)
    return router
