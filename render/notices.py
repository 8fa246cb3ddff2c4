"""Notices and offers in words."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from string import Formatter
from typing import Any

from engine.catalogue import MINI_WILDFLOWER
from engine.plans import next_tap
from play.notices import Notice, Say
from play.offers import Act, Offer
from render import lesson, reasons, slips, squares, text
from render.wording import against_par, cards_spelled_out, counted, duration, grade_of, ordinal, score_line

MOST_CREDITED = 15
LABELS = {
    Act.LOOK: "Refresh",
    Act.FINISH: "Finish",
    Act.UNDO: "Undo",
    Act.REDO: "Redo",
    Act.REWIND: "Rewind",
    Act.GO_BACK: "Go back",
    Act.RESTART: "Restart",
    Act.GIVE_UP: "Give up",
    Act.HINT: "Hint",
    Act.COACH: "Coach: off",
    Act.STOP_COACH: "Coach: on",
    Act.TRY_AGAIN: "Try again",
    Act.SHOW_ME: "Show me",
    Act.PUZZLE: "Next",
    Act.REVIEW: "Review",
    Act.SHARE: "Share",
    Act.NEW: "New game",
    Act.PLAY_AGAIN: "Play again",
    Act.PRACTISE: "Practice game",
    Act.RETRY: "Retry from turn {turn}",
    Act.LESSON: "Learn",
    Act.DAILY: "Next daily",
    Act.YESTERDAY: "Yesterday's",
    Act.REPLAY: "Replay",
    Act.PAR_LINE: "Par line",
    Act.CHALLENGE: "Challenge others",
    Act.REMATCH: "Rematch",
    Act.LEADERBOARD: "Leaderboard",
    Act.ADD_TO_SERVER: "Add to this server",
}
ALOUD = {Say.SQUARES: "{squares:squares aloud}"}
YES = {Act.HINT: "Take the hint", Act.COACH: "Turn it on", Act.RESTART: "Restart", Act.GIVE_UP: "Give up"}


@dataclass(frozen=True)
class Voice(Formatter):
    """How one front end says things. A field's format, as in `{closes:time}`, tells what kind of value it holds."""

    time: Callable[[int], str]
    name: Callable[[str], str]
    has_move_buttons: bool = True  # whose labels a sentence can quote
    is_text_board: bool = False
    has_small_print: bool = True
    own_words: Mapping[Say, str] = field(default_factory=dict)

    def say(self, notice: Notice) -> str:
        words = self.own_words.get(notice.kind, notice.kind.value)
        if self.is_text_board:
            words = ALOUD.get(notice.kind, words)
        sentence = self.format(words, **notice.values)
        if not self.has_small_print:
            sentence = sentence.removeprefix("-# ").replace("\n-# ", "\n")
        return cards_spelled_out(sentence) if self.is_text_board else sentence

    def format_field(self, value: Any, format_spec: str) -> str:
        match format_spec:
            case "":
                return self.say(value) if isinstance(value, Notice) else str(value)
            case "time":
                return self.time(int(value))
            case "name":
                return self.name(value)
            case "names":
                named = [self.name(name) for name in value if name][:MOST_CREDITED]
                others = len(value) - len(named)
                return ", ".join([*named, counted(others, "other" if named else "player")] if others else named)
            case "move":  # the choice that begins a line, in a game
                game, line = value
                words = text.label if self.has_move_buttons and not self.is_text_board else text.spoken
                return words(game.rules, game.position, next_tap(game.rules, game.position, line))
            case "spaced":
                return " ".join(map(self.say, value))
            case "first words":
                return lesson.first_words(value, text_board=self.is_text_board)
        return _WRITERS[format_spec](value) if format_spec in _WRITERS else counted(value, format_spec)


_WRITERS: dict[str, Callable[[Any], str]] = {
    "duration": duration,
    "ordinal": ordinal,
    "over": lambda over: against_par(over, 0),
    "against par": lambda score: score_line(*score),
    "grade": lambda score: grade_of(*score).headline,
    "signed": "{:+.0f}".format,
    "why": reasons.why,
    "themes": lambda themes: " · ".join(reasons.THEME_NAMES[theme] for theme in themes),
    "short day": lambda day: f"{day.day} {day:%b}",
    "squares": squares.in_a_row,
    "squares aloud": squares.in_words,
    "lesson": lesson.STEPS.__getitem__,
    "effect": lambda slip: slips.effect(slip[1]),
    "remedy": lambda slip: slips.remedy(*slip),
}


def label(offer: Offer) -> str:
    if offer.confirmed:
        return YES[offer.act]
    if offer.act is Act.DAILY and offer.rules:
        return "Play today's Mini" if offer.rules == MINI_WILDFLOWER else f"Daily {offer.rules.name}"
    if offer.act is Act.PUZZLE and offer.rules:
        return "Try a puzzle"
    return LABELS[offer.act].format(turn=offer.turns + 1)
