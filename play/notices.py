"""All that a game can say. A notice is a kind with its values, which `render/notices.py` writes out.

A kind is declared with its sentence, where emphasis is between pairs of asterisks and small print begins with `-#`. A
bare string has no words to translate.
One that stands above a board's controls is two lines that each fit a phone, so that the board keeps its height.
"""

from collections.abc import Mapping
from enum import Enum, unique
from typing import Any, NamedTuple

from language import Phrase, Plural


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
    READY = Plural(
        "{count} card to send home.\nThat is free. Any other move costs 1.",
        "{count} cards to send home.\nThat is free. Any other move costs 1.",
    )
    UNDER_WAY = Plural(
        "{count} card to go.\nSo far: {turns:turns} and {undos:undos}.",
        "{count} cards to go.\nSo far: {turns:turns} and {undos:undos}.",
    )
    DEAL_LOST = Phrase("⚠️ **This deal cannot be won:**\nthe solver has proved it.")
    DEAL_UNKNOWN = Phrase("The solver could not tell\nwhether this deal can be won.")
    STUCK = Phrase("**Stuck:** no card can go home again.\nGo back to where you could still win.")
    STUCK_AS_DEALT = Phrase("**Stuck from the deal:**\nno card can ever go home.")
    LESSON_STEP = "🌱 {tap:lesson}"
    LESSON_LEFT = Phrase("🌱 That is allowed too. Play on,\nor Rewind to return to the lesson.")
    LESSON_DETOUR = Phrase("🌱 That is allowed too. Rewind, or\nplay on with **{move:move}**.")
    LESSON_LOST = Phrase("🌱 That is allowed, but I see no win.\nRewind to return to the lesson.")
    DAILY_TERMS = Phrase("One attempt, and undos are counted.\nClosing time: {closes:time}.")
    DAILY_LEFT_OVER = Phrase("One attempt, and undos are counted.\nFinish yesterday's for your streak.")
    DAILY_REVEALED = Phrase("A wrong clock gave this deal away.\nA win keeps your streak, unranked.")
    DAILY_LATE = Phrase("🌙 This daily has closed.\nA win today keeps your streak, unranked.")
    DAILY_OVERDUE = Phrase("🌙 This daily closed over a day ago.\nA win is unranked, and keeps no streak.")
    ANYONE_CAN_MOVE = Phrase("🤝 Anyone here can move.\nSend every card home together.")
    LAST_MOVE_BY = Plural(
        "🤝 Last move by {name:name}.\n{count} card to go. Anyone can move.",
        "🤝 Last move by {name:name}.\n{count} cards to go. Anyone can move.",
    )
    RACE_ON = Phrase("🏁 **Go!** The first to finish wins.\nClosing time: {closes:time}.")
    RACE_DECIDED = Phrase("🏁 {name:name} won the race.\nYou can still finish your game.")
    RACE_TIME_UP = Phrase("🏁 Time is up, and nobody won.\nYou can still finish your game.")
    CHALLENGE_OPEN = Phrase("🎯 One attempt. The lowest score wins.\nClosing time: {closes:time}.")
    SCORE_TO_BEAT = Phrase("🎯 The leading score is **{score}**,\nby {name:name}.")
    CHALLENGE_CLOSED = Phrase("🎯 This challenge is over.\nYou can still finish your game.")

    # A puzzle
    PUZZLE = Phrase("🧩 **Win from here for {target}.**\nUndo, a hint or leaving it is a miss.")
    PUZZLE_AGAIN = Phrase("🧩 **Win from here for {target}.**\nAfter a miss, this try is not rated.")
    PUZZLE_UNDER_WAY = Phrase("🧩 **Win for {target}.**\nYou have spent {spent}.")
    PUZZLE_SHOWN = Phrase("💡 Play **{move:move}**.\nIt leads to a win for {target}.")
    PUZZLE_MISSED = Phrase("❌ **A win for {target} is out of reach.**\nThe solver has proved it.")
    MISTAKE = Phrase("🧩 **Win from here for {target}.**\nYou went wrong here once. Not rated.")
    LONG_MISTAKE = Phrase("🧩 **Find a better move than last time.**\nKeep a win for {target} in reach.")
    MISTAKE_MENDED = Phrase("✅ **That is the better move.**\nPlay on, or take the next puzzle.")
    MISSED_EARLIER = Phrase("It was missed earlier, by **{move:move}**.")
    REASON = "{reason:why}"
    BETTER_WAS = Phrase("Better was **{move:move}**.")
    PUZZLE_SOLVED = Phrase("Solved!")
    PUZZLE_FINISHED = Phrase("Done, though the first try was a miss.")
    PUZZLE_OVERSPENT = Phrase("Won for {spent}, where {target} would do.")
    PUZZLE_LEFT = Phrase("You left this puzzle.")
    RATING = Phrase("🧩 Your rating: **{rating}** ({change:signed})")
    RATING_UNSETTLED = Phrase("🧩 Your rating: **{rating}** ({change:signed}), still settling")
    THEMES = Phrase("-# Theme: {themes:themes}")
    MISTAKE_GONE = Phrase("-# It was not rated, and will not come back.")
    MISTAKE_RETURNS = Phrase("-# It was not rated. It comes back on another day, until you solve it at the first try.")
    READY_FOR_DAILY = Phrase("-# When you are ready, try a daily. A win starts your streak.")
    COUNTS_AS_A_MISS = Phrase("This puzzle will count as a miss.")

    # While the solver works
    CHECKING_DEAL = Phrase("⏳ Checking if this deal can be won.\nPlay on meanwhile.")
    DEALING = Phrase("⏳ Finding a deal, and proving that it can be won…")
    THINKING = Phrase("⏳ Thinking…\nYou can play on meanwhile.")
    COACH_THINKING = Phrase("⏳ Coach: checking…\nYou can play on meanwhile.")
    FINDING_WAY_BACK = Phrase("⏳ Finding the last position\nthat can be won…")
    REVIEWING = Phrase("⏳ Going over your game…")

    # In answer to the player
    STALE = Phrase("That tap was for an earlier board.\nThis is the current one.")
    REFUSED = "{why}"
    REWOUND = Phrase("Redo plays your moves again,\none at a time.")
    WAY_BACK = Phrase("You can win from here. Last time\nyou played **{move:move}**.")
    RETRYING = Phrase("A new game from that point.\nYour finished one stays as it was.")
    HINT = Phrase("💡 Play **{move:move}**.\nIt leads to a win with a score of {score}.")
    HINT_UNKNOWN = Phrase("🤷 I do not know: I found no win,\nand no proof of a loss.")
    HINT_LOST = Phrase("**This position cannot be won**,\nand I found no earlier one that can.")
    HINT_LOST_BY = Phrase("**This position cannot be won.** It was\nlost by turn {turn}, **{move:move}**.")
    HINT_LOST_AFTER = Phrase("**This position cannot be won.** It could\nbefore turn {turn}, **{move:move}**.")
    COACH_WINNABLE = Phrase("🟢 Coach: this game can still be won.\nThe menu turns me off.")
    COACH_LOST = Phrase("🔴 Coach: this can no longer be won.\nUndo, or tap Hint to see why.")
    COACH_UNKNOWN = Phrase("⚪ Coach: I cannot tell\nwhether this game can still be won.")
    COACH_STOPPED = Phrase("The coach is off for this game.\nThe menu turns it on again.")

    # Questions, and what a yes would cost
    ASK_HINT = Phrase("**Take a hint?** {cost}")
    ASK_COACH = Phrase("**Turn on the coach?** It says after each move whether you can still win. {cost}")
    ASK_RESTART = Plural(
        "**Go back to the deal?** That counts as {count} undo.",
        "**Go back to the deal?** That counts as {count} undos.",
    )
    ASK_GIVE_UP = Phrase("**Give up this game?** {cost}")
    HELP_MARKS_DEAL = Phrase("This game will be marked as assisted, and so will any other that you play of this deal.")
    HELP_MARKS_SHARED = Phrase("This board will be marked as assisted, and so will any game of yours on this deal.")
    HELP_LOWERS_DAILY = Phrase("Your daily will be marked as assisted, and ranked below every unassisted win.")
    HELP_LOWERS_MATCH = Phrase(
        "Your game will be marked as assisted, and in an open challenge ranked below the others."
    )
    HELP_IS_FREE = Phrase("That costs nothing in a lesson.")
    REVIEW_FOLLOWS = Phrase("You can review it afterwards.")
    ONLY_ATTEMPT = Phrase("It is your only attempt.")
    LESSON_REPEATS = Phrase("You can take the lesson again at any time.")
    ENDS_FOR_EVERYONE = Phrase("It ends for everyone.")

    # An ending
    WON = "{score:grade}"
    GAVE_UP = Plural("**You gave up** with {count} card to go.", "**You gave up** with {count} cards to go.")
    RESULT = "{score:against par} · {undos:undos} · {seconds:duration}"
    RESULT_ASSISTED = Phrase("{score:against par} · {undos:undos} · {seconds:duration} · assisted")
    FIRST_BEST = Phrase("⭐ That is your first {game} win without help.")
    BEST_BEATEN = Phrase("⭐ That beats your best at {game}, which was {best:over}.")
    BEST_EQUALLED = Phrase("⭐ That equals your best at {game}, which was {best:over}.")
    BEST_STANDS = Phrase("-# Your best at {game} is {best:over}.")
    BEST_IN_SERVER = Phrase("-# Best in this server on this deal: {score}, by {name:name}")
    SQUARES = Phrase("{squares:squares}\n-# 🟩 best move · 🟨 cost you · ⬛ unproven")
    POINTS = Plural("🌟 **{count} point**", "🌟 **{count} points**")
    PLACE_TODAY = Plural(
        "🌟 **{count} point** · {place:ordinal} of {winners} here today",
        "🌟 **{count} points** · {place:ordinal} of {winners} here today",
    )
    CROWN_LED = Plural("👑 You lead the week, on {count} point.", "👑 You lead the week, on {count} points.")
    CROWN_SHARED = Plural(
        "👑 You share the week's lead, on {count} point.", "👑 You share the week's lead, on {count} points."
    )
    CROWN_ON_UNDOS = Plural(
        "👑 You match the week's best {count} point, and trail on undos.",
        "👑 You match the week's best {count} points, and trail on undos.",
    )
    CROWN_TAKES = Plural("👑 The week's crown is {count} point away.", "👑 The week's crown is {count} points away.")
    CROWN_GONE = Phrase("👑 This week's crown is out of reach. Monday starts afresh.")
    STREAK = Plural("🔥 Streak: {count} day", "🔥 Streak: {count} days")
    WON_LATE = Phrase("🌙 This win counts for your streak and your medal. It is not ranked, and earns no points.")
    WON_OVERDUE = Phrase("-# Won more than a day after its close: it is not ranked, and keeps no streak.")
    NOT_IN_A_SERVER = Phrase("-# To add this result to a server's leaderboard, use `/solitaire daily` there.")
    STREAK_AT_RISK = Phrase("-# You can still finish yesterday's daily, for your streak.")
    REVIEW_WAITS = Phrase("-# Its review and replays wait for closing time: {closes:time}.")
    LESSON_OVER = Phrase("Those are all the rules. Warm up on three quick puzzles, and then try today's daily.")
    PLAYED_BY = Phrase("🤝 Played by {names:names}.")
    OFF_THE_CARD = Phrase("A moderator has hidden you, so this game is not on the match's card.")
    RACE_WON = Phrase("🏆 You won the race!")
    RACE_PLACED = Phrase("🏁 {name:name} won the race. You came in {place:ordinal}.")
    RACE_LOST = Phrase("🏁 {name:name} won the race.")
    RACE_LEFT = Phrase("🏁 You are out of the race.")
    REMATCH_IN_CHAT = Phrase("-# The race's card, in its channel, offers a rematch.")
    CHALLENGE_LED = Phrase("🏆 You are first in the challenge.")
    CHALLENGE_AHEAD = Phrase("🏆 You are first in the challenge, ahead of {name:name}'s {score}.")
    CHALLENGE_TIED = Phrase("🤝 You tied with {name:name}'s {score}.")
    CHALLENGE_BEHIND = Phrase("🎯 You are {place:ordinal}, behind {name:name}'s {score}.")
    CHALLENGE_MISSED = Phrase("🎯 Only a win before closing time gets a place in the challenge.")

    # A shared result
    SHARE_WON = Phrase("{game} · {day:short day} · {score} (par {par})")
    SHARE_GAVE_UP = Phrase("{game} · {day:short day} · gave up")
    SHARE_STREAK = "{result} · 🔥 {days}"
    SHARE_MOVES = "{marks:spaced}"
    SHARE_SQUARES = "{row:squares}"
    SHARE_UNDOS = "↩️{undos}"
    SHARE_ASSISTED = "💡"
    SHARE_LATE = "🌙"

    # A review
    REVIEW_DEAL_LOST = Phrase("This deal cannot be won, so no move of yours lost it.")
    REVIEW_GAVE_UP = Phrase("You gave up at a score of {cost}.")
    REVIEW_BLAMELESS = Phrase("You gave up at a score of {cost}. I found no move that lost it.")
    REVIEW_PROVEN_BEST = Phrase("{score:against par}. No lower score is possible.")
    REVIEW_SCORE = "{score:against par}."
    REVIEW_NO_SLIP = Phrase("{score:against par}. I found no single move that cost you.")
    SLIP = "{slip:effect} {slip:remedy}"
    SLIP_BECAUSE = "{slip:effect} {reason:why} {slip:remedy}"
    REPLAY_OF = Phrase("**{title}**, played by {names:names}")
