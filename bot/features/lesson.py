"""Teaching the games."""

from bot import ui
from bot.actions import action, action_id
from bot.services import Request
from data import players
from engine.catalogue import find_game
from engine.fans import Fans
from engine.garden import Garden
from engine.rules import Rules
from render.lesson import draw_lesson

FIRST_WORDS: dict[type[Rules], str] = {
    Garden: "👋 Tap moves to dig out the gold cards and send them home, ace to king."
    "\n-# Going home is free and any other move costs 1. Lowest score wins.",
    Fans: "👋 Send the gold cards home: ↑ up from the ace, ↓ down from the king."
    "\n-# 5♥↑3 +2 takes the 5♥ from fan 3 by parking 2 cards. Each costs 1. Lowest score wins.",
}
BUTTON_KEY: dict[type[Rules], str] = {
    Garden: "A button is a move: **7♥→8♠** puts the 7 on the 8.",
    Fans: "**5♥↑3 +2** sends the 5 in fan 3 home, by parking 2 cards.",
}


def _in_words(rules: Rules) -> list[str]:
    """What the lesson's picture shows."""
    if isinstance(rules, Garden):
        return [
            "Send every card home, each suit from ace to king.",
            "Play the top card of a pile, or any reserve card.",
            "Put a card on one that is a rank higher, of any suit. An empty pile takes anything.",
            "A run of one suit moves together." if rules.runs_move else "Only one card moves at a time.",
        ]
    start = " They start full." if rules.deal(1).reserve else ""
    return [
        "There are two decks. Send every card home: each suit goes up from the ace, and down from the king.",
        "You choose which copy of a card goes which way. Only a fan's top card is free.",
        f"Cards in the way are parked in the 8 cells, and leave them only for home.{start}",
    ]


@action("rules", find_game)
async def teach(request: Request, rules: Rules) -> ui.Reply:
    preferences = await players.preferences(request.db.read, request.player)
    words = [f"How to play {rules.name}.", *_in_words(rules), "Going home is free, and any other move costs 1."]
    parts: list[ui.Part] = [ui.Picture(draw_lesson(rules, preferences.four_colours), " ".join(words))]
    if preferences.text_board:
        parts.append(ui.text("\n".join(words)))
    tips = f"{BUTTON_KEY[type(rules)]} **Par** is the solver's best score, and Undo is always there."
    play = ui.button(f"Play {rules.name}", action_id("new", rules.id, "", False), ui.PRIMARY)
    return ui.Reply([*parts, ui.text(tips), *ui.rows([play])])
