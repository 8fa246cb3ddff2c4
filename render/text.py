"""Boards and moves in words: button labels, alt text and the text board."""

from collections.abc import Iterable

from engine.cards import SUIT_NAMES, SUITS, Card
from engine.moves import DOWN, RESERVE, UP, Line, Move, cost_of
from engine.position import Position
from engine.rules import Rules
from render.scene import Scene

ARROWS = {UP: "↑", DOWN: "↓"}
DIRECTIONS = {UP: "up", DOWN: "down"}


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def label(rules: Rules, position: Position, decision: Line) -> str:
    """A decision in a few characters: 7♥→8♠, or 5♥↑ fan 12 +2."""
    card, source, target = move = decision[-1]
    if DOWN in rules.foundations:
        place = "cell" if source == RESERVE else f"{rules.pile_word} {source}"
        if target == RESERVE:
            return f"{card} {place}→cell"
        cost = cost_of(decision)
        return f"{card}{ARROWS[target]} {place}" + (f" +{cost}" if cost else "")
    return f"{card}→{'home' if move.goes_home else position.landing_card(move) or f'empty {target}'}"


def button_label(rules: Rules, position: Position, decision: Line) -> str:
    """Shorter still, so that a phone fits three in a row: 5♥↑12 +2."""
    words = label(rules, position, decision)
    return words.replace(f" {rules.pile_word} ", "").replace(" cell", "cell") if decision[-1].goes_home else words


def spoken(rules: Rules, position: Position, decision: Line) -> str:
    """A decision in words that a screen reader says well, short enough for a button."""
    card, source, target = move = decision[-1]
    if move.goes_home:
        to = DIRECTIONS[target] if DOWN in rules.foundations else "home"
    elif target == RESERVE:
        to = "to a cell"
    elif landing := position.landing_card(move):
        to = f"onto {landing.name}"
    else:
        to = f"to empty {rules.pile_word} {target}"
    parked = cost_of(decision[:-1])
    return f"{card.name} from {_place(rules, source)} {to}" + (f", parking {counted(parked, 'card')}" if parked else "")


def alt_text(scene: Scene) -> str:
    rules, position = scene.rules, scene.position
    if not position.cards_left:
        return f"{rules.name}, won. {_score(scene)}"
    return (
        f"{rules.name} board. {_score(scene)} {counted(position.cards_left, 'card')} left. {_wanted(scene)} "
        f"{_reserve(scene)} For every card, turn on the text board in /solitaire settings."
    )


def text_board(scene: Scene) -> str:
    rules, position = scene.rules, scene.position
    if not position.cards_left:
        return alt_text(scene)
    lines = [_score(scene)]
    if scene.last:
        lines.append(f"Last turn: {_turn(rules, scene.last)}.")
    lines += [_wanted(scene), _reserve(scene), f"Each {rules.pile_word} is listed from its top card down."]
    lines += [
        f"{_place(rules, number).capitalize()}: {_names(reversed(pile))}."
        for number, pile in enumerate(position.piles, 1)
    ]
    return "\n".join(lines)


def _turn(rules: Rules, step: Line) -> str:
    def said(move: Move) -> str:
        return f"{move.card.name} {'home' if move.goes_home else f'to {_place(rules, move.target)}'}"

    listed, rest = step[:6], step[6:]
    return ", ".join(map(said, listed)) + (f", and {counted(len(rest), 'more move')}" if rest else "")


def _score(scene: Scene) -> str:
    return f"Score {scene.cost}." if scene.par is None else f"Score {scene.cost}, par {scene.par}."


def _wanted(scene: Scene) -> str:
    wanted = scene.rules.wanted(scene.position)
    if DOWN not in scene.rules.foundations:
        done = [f" All {SUIT_NAMES[suit]} are home." for suit in SUITS if all(c.suit != suit for c, _ in wanted)]
        return f"Wanted next: {_names(card for card, _ in wanted)}.{''.join(done)}"
    return " ".join(
        f"Wanted going {word}: {_names((card for card, home in wanted if home == foundation), 'none')}."
        for foundation, word in DIRECTIONS.items()
    )


def _reserve(scene: Scene) -> str:
    cards = sorted(scene.position.reserve)
    return f"{scene.rules.reserve_word.capitalize()}: {_names(cards)}."


def _place(rules: Rules, place: int) -> str:
    return f"the {rules.reserve_word}" if place == RESERVE else f"{rules.pile_word} {place}"


def _names(cards: Iterable[Card], otherwise: str = "empty") -> str:
    return ", ".join(card.name for card in cards) or otherwise
