"""How far a racer has got, in words."""

from collections.abc import Callable

from language import plural, tr, tr_as
from play.notices import Lane


def who(lane: Lane, write_name: Callable[[str], str]) -> str:
    # Note: It stands for the player's own name, beside the names of their rivals.
    return tr_as("in a race", "You") if lane.is_own else write_name(lane.name)


def how_far(lane: Lane) -> str:
    return (
        tr_as("of a race", "gave up") if lane.is_out else tr("{sent} of {cards}", sent=lane.sent_home, cards=lane.cards)
    )


def aloud(lane: Lane, name: str) -> str:
    if lane.is_out:
        return f"{name}: {how_far(lane)}."
    return plural(
        "{name}: {sent} of {count} card home.",
        "{name}: {sent} of {count} cards home.",
        lane.cards,
        name=name,
        sent=lane.sent_home,
    )
