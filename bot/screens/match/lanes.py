"""A racer's progress as one line of text."""

from bot.names import plain
from play.notices import Lane
from render.lanes import aloud, how_far, who

BAR = 8


def written(lane: Lane, longest_name: int, *, in_words: bool = False) -> str:
    """A screen reader would spell the bar out, so the text board has words in its place."""
    name = who(lane, lambda name: plain(name, longest_name))
    if in_words:
        return aloud(lane, name)
    filled = BAR * lane.sent_home // lane.cards
    return f"{'▰' * filled}{'▱' * (BAR - filled)} {f'**{name}**' if lane.is_own else name} · {how_far(lane)}"
