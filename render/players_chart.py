"""A server's players by week, as a small chart for its managers."""

from collections.abc import Mapping
from datetime import date

from language import all_of, format_day, number, tr
from render.drawing.canvas import Box, Canvas
from render.garden.meadow import NIGHT, SPROUT, THEME
from render.hillside import PALETTE
from render.parts.layout import WIDTH
from render.parts.theme import GOLD, PAPER

HEIGHT, MARGIN, FLOOR, TALLEST, GAP = 190, 20, 152, 74, 20


def draw_chart(players_by_monday: Mapping[date, int]) -> bytes:
    """The last week is not over yet, and has a colour of its own."""
    canvas, most = Canvas.blank(PALETTE, WIDTH, HEIGHT, NIGHT), max(1, *players_by_monday.values())
    pitch = (WIDTH - 2 * MARGIN) // len(players_by_monday)
    canvas.write(GOLD, _title(), MARGIN, 14, 21, align=0, room=WIDTH - 2 * MARGIN)
    for column, (monday, players) in enumerate(players_by_monday.items()):
        left, height = MARGIN + column * pitch, 2 + round(TALLEST * players / most)
        colour = GOLD if monday == max(players_by_monday) else SPROUT
        canvas.fill_box(colour, Box(left + GAP // 2, FLOOR - height, pitch - GAP, height))
        canvas.write(PAPER, number(players), left + pitch // 2, FLOOR - height - 26, 19, room=pitch - 8)
        canvas.write(THEME.label, _label(monday), left + pitch // 2, FLOOR + 10, 17, room=pitch - 8)
    return canvas.png()


def chart_in_words(players_by_monday: Mapping[date, int]) -> str:
    weeks = [f"{number(players)} ({_label(monday)})" for monday, players in players_by_monday.items()]
    return f"{_title()}: {all_of(weeks)}"


def _title() -> str:
    # Note: A chart's title. Each bar counts the members who played a daily in one week.
    return tr("Players of the dailies, by week")


def _label(monday: date) -> str:
    return format_day(monday, "MMMd")
