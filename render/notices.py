"""Notices and offers in words."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from string import Formatter
from typing import Any

from engine.rules.catalogue import MINI_WILDFLOWER
from engine.rules.plans import next_tap
from language import Phrase, Plural, all_of, format_day, number, ordinal, plural, tr
from play.notices import Notice, WithFields
from play.offers import Act, Offer
from render import lesson, reasons, slips, squares, text
from render.wording import PLAYERS, UNDOS, cards_spelled_out, duration, moves_and_par, praise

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
    Act.COACH: Phrase("Turn coach on"),
    Act.STOP_COACH: Phrase("Turn coach off"),
    Act.TRY_AGAIN: Phrase("Try again"),
    Act.SHOW_ME: Phrase("Show me"),
    Act.SKIP: Phrase("Skip"),
    # Note: It stops one of the player's own mistakes from coming back as a puzzle.
    Act.DROP: Phrase("Never again"),
    Act.PUZZLE: Phrase("Next"),
    Act.REVIEW: Phrase("Review"),
    Act.SHARE: Phrase("Share"),
    Act.NEW: Phrase("New game"),
    Act.PLAY_AGAIN: Phrase("Play again"),
    Act.PRACTISE: Phrase("Practice game"),
    Act.RETRY: Phrase("Retry from here"),
    Act.LESSON: Phrase("Learn to play"),
    # Note: It leaves a lesson for a real game.
    Act.SKIP_LESSON: Phrase("I know the rules"),
    Act.DAILY: Phrase("Next daily"),
    Act.YESTERDAY: Phrase("Yesterday's daily"),
    Act.REPLAY: Phrase("Watch my game"),
    Act.PAR_LINE: Phrase("Watch a par win"),
    Act.CHALLENGE: Phrase("Challenge others"),
    Act.REMATCH: Phrase("Rematch"),
    Act.NEXT_ROUND: Phrase("Next round"),
    Act.STANDINGS: Phrase("Standings"),
    Act.LEADERBOARD: Phrase("Leaderboard"),
    Act.ADD_TO_SERVER: Phrase("Add to this server"),
}
YES = {
    Act.HINT: Phrase("Take the hint"),
    Act.COACH: Phrase("Turn it on"),
}


@dataclass(frozen=True)
class Voice(Formatter):
    """A voice says notices in one front end's way. A field's format, as in `{time:time}`, tells what kind it is."""

    time: Callable[[int], str]
    name: Callable[[str], str]
    has_move_buttons: bool = True  # A sentence can then quote a button's label.
    is_text_board: bool = False
    has_small_print: bool = True
    own_words: Mapping[type[WithFields] | Phrase, Phrase] = field(default_factory=dict)

    def say(self, notice: Notice) -> str:
        if isinstance(notice, Phrase):
            sentence = self.own_words.get(notice, notice)()
        else:
            words, values = self.own_words.get(type(notice), notice.words), vars(notice)
            if isinstance(words, Plural):
                words, values = words.template(values["count"]), values | {"count": number(values["count"])}
            sentence = self.vformat(words.template() if isinstance(words, Phrase) else words, (), values)
        if not self.has_small_print:
            sentence = sentence.removeprefix("-# ").replace("\n-# ", "\n")
        return cards_spelled_out(sentence) if self.is_text_board else sentence

    def format_field(self, value: Any, format_spec: str) -> str:
        is_aloud = self.is_text_board or not self.has_move_buttons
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
            case "move":
                game, line = value
                words = text.spoken if is_aloud else text.label
                return words(game.rules, game.position, next_tap(game.rules, game.position, line))
            case "finding":
                return slips.finding(*value, aloud=is_aloud)
            case "facts":
                return " · ".join(map(self.say, value))
            case "squares":
                return squares.in_words(value) if self.is_text_board else squares.in_a_row(value)
            case "first words":
                return lesson.first_words(value, text_board=self.is_text_board)
        return _WRITERS[format_spec](value)


_WRITERS: dict[str, Callable[[Any], str]] = {
    "undos": UNDOS,
    "duration": duration,
    "ordinal": ordinal,
    "result": lambda result: moves_and_par(*result),
    "grade": lambda result: praise(*result),
    "signed": "{:+.0f}".format,
    "why": lambda reason: reasons.why(*reason),
    "themes": lambda themes: " · ".join(reasons.THEME_NAMES[theme]() for theme in themes),
    "short day": lambda day: format_day(day, "MMMd"),
    "lesson": lambda tap: lesson.STEPS[tap](),
}


def label(offer: Offer) -> str:
    if offer.confirmed and offer.act in YES:
        return YES[offer.act]()
    if offer.act is Act.START and offer.rules:
        return offer.rules.name
    if offer.act is Act.DAILY and offer.rules:
        return tr("Play today's Mini") if offer.rules == MINI_WILDFLOWER else tr("Daily {game}", game=offer.rules.name)
    if offer.act is Act.PUZZLE and offer.rules:
        return tr("Try a puzzle")
    return LABELS[offer.act]()
