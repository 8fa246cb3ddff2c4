"""Puts boards and moves into words, for button labels, alt text and the text board."""

from collections import Counter
from collections.abc import Sequence

from engine.rules.base import Rules
from engine.rules.moves import Line
from engine.rules.position import Position
from language import plural, tr
from render.families import family_of, layout_for
from render.parts.words import contents
from render.scene import Scene

LISTED_MOVES = 6  # the text board lists this many cards of the last turn


def label(rules: Rules, position: Position, decision: Line) -> str:
    """Writes a decision in a few characters: 7♥→8♠, or 5♥↑ fan 12, dig 2."""
    return family_of(rules).words.label(position, decision)


def button_labels(rules: Rules, position: Position, taps: Sequence[Line], *, aloud: bool = False) -> list[str]:
    """Writes the shortest labels that tell a position's taps apart, so that a phone fits three in a row."""
    words = family_of(rules).words
    say = words.spoken_button if aloud else words.button_label
    labels = [say(position, tap, False) for tap in taps]
    if len(set(labels)) == len(labels):
        return labels
    counts = Counter(labels)
    return [say(position, tap, True) if counts[short] > 1 else short for tap, short in zip(taps, labels, strict=True)]


def spoken(rules: Rules, position: Position, decision: Line) -> str:
    """Writes a decision out in words, which a screen reader says well and which fit a drop-down."""
    return family_of(rules).words.spoken(position, decision)


def alt_text(scene: Scene) -> str:
    rules, position = scene.rules, scene.position
    if not position.cards_left:
        won = [tr("{game}: every card is home.", game=rules.name), scene.praise, _moves_and_par(scene)]
        return " ".join([*won, tr("No undo was used.")] if scene.no_undo else won)
    words = family_of(rules).words
    sentences = (
        tr("{game} board.", game=rules.name),
        _moves_and_par(scene),
        plural("{count} card left.", "{count} cards left.", position.cards_left),
        words.wanted(rules, position),
        words.reserve(rules, position, scene.seats),
        tr("For every card, turn on the text board in /solitaire settings."),
    )
    return " ".join(sentences)


def text_board(scene: Scene) -> str:
    rules, position = scene.rules, scene.position
    if not position.cards_left:
        return alt_text(scene)
    words, lines = family_of(rules).words, [_moves_and_par(scene)]
    if scene.last:
        lines.append(tr("Just played: {moves}.", moves=turn(rules, scene.last)))
    lines += [words.wanted(rules, position), words.reserve(rules, position, scene.seats), words.pile_order()]
    for number in layout_for(scene).pile_numbers:
        lines.append(words.pile_listed(number=number, cards=contents(reversed(position.pile(number)))))
    return "\n".join(lines)


def turn(rules: Rules, step: Line) -> str:
    words, listed, rest = family_of(rules).words, step[:LISTED_MOVES], len(step[LISTED_MOVES:])
    moves = ", ".join(words.going(card.name, target) for card, _, target in listed)
    if not rest:
        return moves
    return plural("{moves}, and {count} more card", "{moves}, and {count} more cards", rest, moves=moves)


def _moves_and_par(scene: Scene) -> str:
    if scene.par is None:
        return tr("Moves {moves}.", moves=scene.cost)
    return tr("Moves {moves}, par {par}.", moves=scene.cost, par=scene.par)
