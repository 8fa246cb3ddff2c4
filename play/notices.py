"""All that a game can say. A notice is a kind with its values, which `render/notices.py` writes out.

A kind is declared with its sentence, where emphasis is between pairs of asterisks and small print begins with `-#`.
One that stands above a board's controls is two lines that each fit a phone, so that the board keeps its height.
"""

from collections.abc import Mapping
from enum import Enum, unique
from typing import Any, NamedTuple


class Notice(NamedTuple):
    kind: "Say"
    values: Mapping[str, Any]


@unique
class Say(Enum):
    """Call one with its values: `Say.WAY_BACK(move=...)`."""

    def __call__(self, **values: object) -> Notice:
        return Notice(self, values)

    # How a game stands
    FIRST_WORDS = "{rules:first words}"
    READY = "{cards:card} to send home.\nThat is free. Any other move costs 1."
    UNDER_WAY = "{cards:card} to go.\nSo far: {turns:turn} and {undos:undo}."
    DEAL_LOST = "⚠️ **This deal cannot be won:**\nthe solver has proved it."
    DEAL_UNKNOWN = "The solver could not tell\nwhether this deal can be won."
    STUCK = "**Stuck:** no card can go home again.\nGo back to where you could still win."
    STUCK_AS_DEALT = "**Stuck from the deal:**\nno card can ever go home."
    LESSON_STEP = "🌱 {tap:lesson}"
    LESSON_LEFT = "🌱 That is allowed too. Play on,\nor Rewind to return to the lesson."
    LESSON_DETOUR = "🌱 That is allowed too. Rewind, or\nplay on with **{move:move}**."
    LESSON_LOST = "🌱 That is allowed, but I see no win.\nRewind to return to the lesson."
    DAILY_TERMS = "One attempt, and undos are counted.\nClosing time: {closes:time}."
    DAILY_LEFT_OVER = "One attempt, and undos are counted.\nFinish yesterday's for your streak."
    DAILY_REVEALED = "A wrong clock gave this deal away.\nA win keeps your streak, unranked."
    DAILY_LATE = "🌙 This daily has closed.\nA win today keeps your streak, unranked."
    DAILY_OVERDUE = "🌙 This daily closed over a day ago.\nA win is unranked, and keeps no streak."
    ANYONE_CAN_MOVE = "🤝 Anyone here can move.\nSend every card home together."
    LAST_MOVE_BY = "🤝 Last move by {name:name}.\n{cards:card} to go. Anyone can move."
    RACE_ON = "🏁 **Go!** The first to finish wins.\nClosing time: {closes:time}."
    RACE_DECIDED = "🏁 {name:name} won the race.\nYou can still finish your game."
    RACE_TIME_UP = "🏁 Time is up, and nobody won.\nYou can still finish your game."
    CHALLENGE_OPEN = "🎯 One attempt. The lowest score wins.\nClosing time: {closes:time}."
    SCORE_TO_BEAT = "🎯 The leading score is **{score}**,\nby {name:name}."
    CHALLENGE_CLOSED = "🎯 This challenge is over.\nYou can still finish your game."

    # A puzzle
    PUZZLE = "🧩 **Win from here for {target}.**\nUndo, a hint or leaving it is a miss."
    PUZZLE_AGAIN = "🧩 **Win from here for {target}.**\nAfter a miss, this try is not rated."
    PUZZLE_UNDER_WAY = "🧩 **Win for {target}.**\nYou have spent {spent}."
    PUZZLE_SHOWN = "💡 Play **{move:move}**.\nIt leads to a win for {target}."
    PUZZLE_MISSED = "❌ **A win for {target} is out of reach.**\nThe solver has proved it."
    MISTAKE = "🧩 **Win from here for {target}.**\nYou went wrong here once. Not rated."
    LONG_MISTAKE = "🧩 **Find a better move than last time.**\nKeep a win for {target} in reach."
    MISTAKE_MENDED = "✅ **That is the better move.**\nPlay on, or take the next puzzle."
    MISSED_EARLIER = "It was missed earlier, by **{move:move}**."
    REASON = "{reason:why}"
    BETTER_WAS = "Better was **{move:move}**."
    PUZZLE_SOLVED = "Solved!"
    PUZZLE_FINISHED = "Done, though the first try was a miss."
    PUZZLE_OVERSPENT = "Won for {spent}, where {target} would do."
    PUZZLE_LEFT = "You left this puzzle."
    RATING = "🧩 Your rating: **{rating}** ({change:signed})"
    RATING_UNSETTLED = "🧩 Your rating: **{rating}** ({change:signed}), still settling"
    THEMES = "-# Theme: {themes:themes}"
    MISTAKE_GONE = "-# It was not rated, and will not come back."
    MISTAKE_RETURNS = "-# It was not rated. It comes back on another day, until you solve it at the first try."
    READY_FOR_DAILY = "-# When you are ready, try a daily. A win starts your streak."
    COUNTS_AS_A_MISS = "This puzzle will count as a miss."

    # While the solver works
    CHECKING_DEAL = "⏳ Checking if this deal can be won.\nPlay on meanwhile."
    DEALING = "⏳ Finding a deal, and proving that it can be won…"
    THINKING = "⏳ Thinking…\nYou can play on meanwhile."
    COACH_THINKING = "⏳ Coach: checking…\nYou can play on meanwhile."
    FINDING_WAY_BACK = "⏳ Finding the last position\nthat can be won…"
    REVIEWING = "⏳ Going over your game…"

    # In answer to the player
    STALE = "That tap was for an earlier board.\nThis is the current one."
    REFUSED = "{why}"
    REWOUND = "Redo plays your moves again,\none at a time."
    WAY_BACK = "You can win from here. Last time\nyou played **{move:move}**."
    RETRYING = "A new game from that point.\nYour finished one stays as it was."
    HINT = "💡 Play **{move:move}**.\nIt leads to a win with a score of {score}."
    HINT_UNKNOWN = "🤷 I do not know: I found no win,\nand no proof of a loss."
    HINT_LOST = "**This position cannot be won**,\nand I found no earlier one that can."
    HINT_LOST_BY = "**This position cannot be won.** It was\nlost by turn {turn}, **{move:move}**."
    HINT_LOST_AFTER = "**This position cannot be won.** It could\nbefore turn {turn}, **{move:move}**."
    COACH_WINNABLE = "🟢 Coach: this game can still be won.\nThe menu turns me off."
    COACH_LOST = "🔴 Coach: this can no longer be won.\nUndo, or tap Hint to see why."
    COACH_UNKNOWN = "⚪ Coach: I cannot tell\nwhether this game can still be won."
    COACH_STOPPED = "The coach is off for this game.\nThe menu turns it on again."

    # Questions, and what a yes would cost
    ASK_HINT = "**Take a hint?** {cost}"
    ASK_COACH = "**Turn on the coach?** It says after each move whether you can still win. {cost}"
    ASK_RESTART = "**Go back to the deal?** That counts as {undos:undo}."
    ASK_GIVE_UP = "**Give up this game?** {cost}"
    HELP_MARKS_DEAL = "This game will be marked as assisted, and so will any other that you play of this deal."
    HELP_MARKS_SHARED = "This board will be marked as assisted, and so will any game of yours on this deal."
    HELP_LOWERS_DAILY = "Your daily will be marked as assisted, and ranked below every unassisted win."
    HELP_LOWERS_MATCH = "Your game will be marked as assisted, and in an open challenge ranked below the others."
    HELP_IS_FREE = "That costs nothing in a lesson."
    REVIEW_FOLLOWS = "You can review it afterwards."
    ONLY_ATTEMPT = "It is your only attempt."
    LESSON_REPEATS = "You can take the lesson again at any time."
    ENDS_FOR_EVERYONE = "It ends for everyone."

    # An ending
    WON = "{score:grade}"
    GAVE_UP = "**You gave up** with {cards:card} to go."
    RESULT = "{score:against par} · {undos:undo} · {seconds:duration}"
    RESULT_ASSISTED = "{score:against par} · {undos:undo} · {seconds:duration} · assisted"
    FIRST_BEST = "⭐ That is your first {game} win without help."
    BEST_BEATEN = "⭐ That beats your best at {game}, which was {best:over}."
    BEST_EQUALLED = "⭐ That equals your best at {game}, which was {best:over}."
    BEST_STANDS = "-# Your best at {game} is {best:over}."
    BEST_IN_SERVER = "-# Best in this server on this deal: {score}, by {name:name}"
    SQUARES = "{squares:squares}\n-# 🟩 best move · 🟨 cost you · ⬛ unproven"
    POINTS = "🌟 **{points:point}**"
    PLACE_TODAY = "🌟 **{points:point}** · {place:ordinal} of {winners} here today"
    CROWN_LED = "👑 You lead the week, on {points:point}."
    CROWN_SHARED = "👑 You share the week's lead, on {points:point}."
    CROWN_ON_UNDOS = "👑 You match the week's best {points:point}, and trail on undos."
    CROWN_TAKES = "👑 The week's crown is {gap:point} away."
    CROWN_GONE = "👑 This week's crown is out of reach. Monday starts afresh."
    STREAK = "🔥 Streak: {days:day}"
    WON_LATE = "🌙 This win counts for your streak and your medal. It is not ranked, and earns no points."
    WON_OVERDUE = "-# Won more than a day after its close: it is not ranked, and keeps no streak."
    NOT_IN_A_SERVER = "-# To add this result to a server's leaderboard, use `/solitaire daily` there."
    STREAK_AT_RISK = "-# You can still finish yesterday's daily, for your streak."
    REVIEW_WAITS = "-# Its review and replays wait for closing time: {closes:time}."
    LESSON_OVER = "Those are all the rules. Warm up on three quick puzzles, and then try today's daily."
    PLAYED_BY = "🤝 Played by {names:names}."
    OFF_THE_CARD = "A moderator has hidden you, so this game is not on the match's card."
    RACE_WON = "🏆 You won the race!"
    RACE_PLACED = "🏁 {name:name} won the race. You came in {place:ordinal}."
    RACE_LOST = "🏁 {name:name} won the race."
    RACE_LEFT = "🏁 You are out of the race."
    REMATCH_IN_CHAT = "-# **Rematch** is on the race's card, in its channel."
    CHALLENGE_LED = "🏆 You are first in the challenge."
    CHALLENGE_AHEAD = "🏆 You are first in the challenge, ahead of {name:name}'s {score}."
    CHALLENGE_TIED = "🤝 You tied with {name:name}'s {score}."
    CHALLENGE_BEHIND = "🎯 You are {place:ordinal}, behind {name:name}'s {score}."
    CHALLENGE_MISSED = "🎯 Only a win before closing time gets a place in the challenge."

    # A shared result
    SHARE_WON = "{game} · {day:short day} · {score} (par {par})"
    SHARE_GAVE_UP = "{game} · {day:short day} · gave up"
    SHARE_STREAK = "{result} · 🔥 {days}"
    SHARE_MOVES = "{marks:spaced}"
    SHARE_SQUARES = "{row:squares}"
    SHARE_UNDOS = "↩️{undos}"
    SHARE_ASSISTED = "💡"
    SHARE_LATE = "🌙"

    # A review
    REVIEW_DEAL_LOST = "This deal cannot be won, so no move of yours lost it."
    REVIEW_GAVE_UP = "You gave up at a score of {cost}."
    REVIEW_BLAMELESS = "You gave up at a score of {cost}. I found no move that lost it."
    REVIEW_PROVEN_BEST = "{score:against par}. No lower score is possible."
    REVIEW_SCORE = "{score:against par}."
    REVIEW_NO_SLIP = "{score:against par}. I found no single move that cost you."
    SLIP = "Your turn {turn}, **{move:move}**, {slip:effect}. {slip:remedy}"
    SLIP_BECAUSE = "Your turn {turn}, **{move:move}**, {slip:effect}. {reason:why} {slip:remedy}"
    REPLAY_OF = "**{title}**, played by {names:names}"
