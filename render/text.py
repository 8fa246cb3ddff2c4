"""Boards and moves in words: button labels, alt text and the text board."""

from collections import Counter
from collections.abc import Sequence

from engine.moves import RESERVE, Line, Move, cost_of
from engine.position import Position
from engine.rules import Rules
from render.families import family_of
from render.parts.words import card_names, carries_a_run, named_move, place_name, spoken_cards
from render.scene import Scene
from render.wording import counted

LISTED_MOVES = 6  # of the last turn


def label(rules: Rules, position: Position, decision: Line) -> str:
    """A decision in a few characters: 7♥→8♠, or 5♥↑ fan 12, dig 2."""
    return family_of(rules).words.label(position, decision)


def button_labels(rules: Rules, position: Position, taps: Sequence[Line], *, aloud: bool = False) -> list[str]:
    """As short as tells a position's taps apart, so that a phone fits three in a row: 5♥↑ dig 2."""
    words = family_of(rules).words
    say = words.spoken_button if aloud else words.button_label
    labels = [say(position, tap, False) for tap in taps]
    counts = Counter(labels)
    labels = [say(position, tap, True) if counts[short] > 1 else short for tap, short in zip(taps, labels, strict=True)]
    return [label.replace(" of ", " ") for label in labels] if aloud else labels


def spoken(rules: Rules, position: Position, decision: Line) -> str:
    """A decision in words that a screen reader says well, short enough for a drop-down."""
    _, source, target = move = named_move(decision)
    if move.goes_home:
        to = family_of(rules).words.home_words[target]
    elif target == RESERVE:
        to = "to a cell"
    elif landing := position.landing_card(move):
        to = f"onto {landing.name}"
    else:
        to = f"to empty {place_name(rules, target)}"
    cards = f"the {move.card.name} run" if carries_a_run(position, move) else spoken_cards(decision)
    said, parked = f"{cards} from {place_name(rules, source)} {to}", cost_of(decision[:-1])
    return f"{said}, parking {counted(parked, 'card')}" if parked else said


def alt_text(scene: Scene) -> str:
    rules, position = scene.rules, scene.position
    if not position.cards_left:
        won = f"{rules.name}: every card is home. {scene.grade.headline} {_score(scene)}"
        return f"{won} No undo was used." if scene.no_undo else won
    words = family_of(rules).words
    return (
        f"{rules.name} board. {_score(scene)} {counted(position.cards_left, 'card')} left. "
        f"{words.wanted(rules, position)} {words.reserve(rules, position)} "
        "For every card, turn on the text board in /solitaire settings."
    )


def text_board(scene: Scene) -> str:
    rules, position = scene.rules, scene.position
    if not position.cards_left:
        return alt_text(scene)
    words, lines = family_of(rules).words, [_score(scene)]
    if scene.last:
        lines.append(f"Last turn: {turn(rules, scene.last)}.")
    lines += [words.wanted(rules, position), words.reserve(rules, position)]
    lines.append(f"Each {rules.pile_word} is listed from its top card down.")
    lines += [
        f"{place_name(rules, number).capitalize()}: {card_names(reversed(pile))}."
        for number, pile in enumerate(position.piles, 1)
    ]
    return "\n".join(lines)


def turn(rules: Rules, step: Line) -> str:
    def said(move: Move) -> str:
        if move.goes_home:
            return f"{move.card.name} {family_of(rules).words.home_words[move.target]}"
        return f"{move.card.name} to {place_name(rules, move.target)}"

    listed, rest = step[:LISTED_MOVES], step[LISTED_MOVES:]
    return ", ".join(map(said, listed)) + (f", and {counted(len(rest), 'more move')}" if rest else "")


def _score(scene: Scene) -> str:
    return f"Score {scene.cost}." if scene.par is None else f"Score {scene.cost}, par {scene.par}."
