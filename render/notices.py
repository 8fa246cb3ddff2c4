"""Notices and offers in words."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from string import Formatter
from typing import Any

from engine.rules.catalogue import MINI_WILDFLOWER
from engine.rules.plans import next_tap
from language import Phrase, Plural, all_of, format_day, number, ordinal, plural, tr
from play.notices import Notice, Say
from play.offers import Act, Offer
from render import lesson, reasons, slips, squares, text
from render.wording import PLAYERS, TURNS, UNDOS, against_par, cards_spelled_out, duration, grade_of, score_line

MOST_CREDITED = 15
LABELS = {
    Act.LOOK: Phrase("Refresh"),
    Act.FINISH: Phrase("Finish"),
    Act.UNDO: Phrase("Undo"),
    Act.REDO: Phrase("Redo"),
    Act.REWIND: Phrase("Rewind"),
    Act.GO_BACK: Phrase("Go back"),
    Act.RESTART: Phrase("Restart"),
    Act.GIVE_UP: Phrase("Give up"),
    Act.HINT: Phrase("Hint"),
    Act.COACH: Phrase("Coach: off"),
    Act.STOP_COACH: Phrase("Coach: on"),
    Act.TRY_AGAIN: Phrase("Try again"),
    Act.SHOW_ME: Phrase("Show me"),
    Act.PUZZLE: Phrase("Next"),
    Act.REVIEW: Phrase("Review"),
    Act.SHARE: Phrase("Share"),
    Act.NEW: Phrase("New game"),
    Act.PLAY_AGAIN: Phrase("Play again"),
    Act.PRACTISE: Phrase("Practice game"),
    Act.RETRY: Phrase("Retry from turn {turn}"),
    Act.LESSON: Phrase("Learn"),
    Act.DAILY: Phrase("Next daily"),
    Act.YESTERDAY: Phrase("Yesterday's"),
    Act.REPLAY: Phrase("Replay"),
    Act.PAR_LINE: Phrase("Par line"),
    Act.CHALLENGE: Phrase("Challenge others"),
    Act.REMATCH: Phrase("Rematch"),
    Act.LEADERBOARD: Phrase("Leaderboard"),
    Act.ADD_TO_SERVER: Phrase("Add to this server"),
}
ALOUD = {Say.SQUARES: "{squares:squares aloud}"}
YES = {
    Act.HINT: Phrase("Take the hint"),
    Act.COACH: Phrase("Turn it on"),
    Act.RESTART: Phrase("Restart"),
    Act.GIVE_UP: Phrase("Give up"),
}


@dataclass(frozen=True)
class Voice(Formatter):
    """How one front end says things. A field's format, as in `{closes:time}`, tells what kind of value it holds."""

    time: Callable[[int], str]
    name: Callable[[str], str]
    has_move_buttons: bool = True  # whose labels a sentence can quote
    is_text_board: bool = False
    has_small_print: bool = True
    own_words: Mapping[Say, Phrase | str] = field(default_factory=dict)

    def say(self, notice: Notice) -> str:
        words = self.own_words.get(notice.kind, notice.kind.value)
        if self.is_text_board:
            words = ALOUD.get(notice.kind, words)
        if isinstance(words, Plural):
            count = notice.values["count"]
            sentence = self.vformat(words.template(count), (), {**notice.values, "count": number(count)})
        else:
            sentence = self.vformat(words.template() if isinstance(words, Phrase) else words, (), notice.values)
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
                if not (others := len(value) - len(named)):
                    return all_of(named)
                return all_of([*named, plural("{count} other", "{count} others", others)]) if named else PLAYERS(others)
            case "move":  # the choice that begins a line, in a game
                game, line = value
                words = text.label if self.has_move_buttons and not self.is_text_board else text.spoken
                return words(game.rules, game.position, next_tap(game.rules, game.position, line))
            case "effect":
                game, slip = value
                played = game.rewind(slip.turns), game.steps[slip.turns + 1]
                return slips.effect(slip, self.format_field(played, "move"))
            case "spaced":
                return " ".join(map(self.say, value))
            case "first words":
                return lesson.first_words(value, text_board=self.is_text_board)
        return _WRITERS[format_spec](value)


_WRITERS: dict[str, Callable[[Any], str]] = {
    "turns": TURNS,
    "undos": UNDOS,
    "duration": duration,
    "ordinal": ordinal,
    "over": lambda over: against_par(over, 0),
    "against par": lambda score: score_line(*score),
    "grade": lambda score: grade_of(*score).headline,
    "signed": "{:+.0f}".format,
    "why": reasons.why,
    "themes": lambda themes: " · ".join(reasons.THEME_NAMES[theme]() for theme in themes),
    "short day": lambda day: format_day(day, "MMMd"),
    "squares": squares.in_a_row,
    "squares aloud": squares.in_words,
    "lesson": lambda tap: lesson.STEPS[tap](),
    "remedy": lambda slip: slips.remedy(*slip),
}


def label(offer: Offer) -> str:
    if offer.confirmed:
        return YES[offer.act]()
    if offer.act is Act.DAILY and offer.rules:
        return tr("Play today's Mini") if offer.rules == MINI_WILDFLOWER else tr("Daily {game}", game=offer.rules.name)
    if offer.act is Act.PUZZLE and offer.rules:
        return tr("Try a puzzle")
    return LABELS[offer.act](turn=offer.turns + 1)
