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
    Garden: "👋 Tap moves to dig out the gold cards, and send every suit home from ace to king."
    "\n-# Going home is free and any other move costs 1. Lowest score wins.",
    Fans: "👋 Tap a gold card's button to send it home: ↑ up from the ace, ↓ down from the king."
    "\n-# +2 parks the two cards on top of it in cells. Each costs 1, and the lowest score wins.",
}


def _points(rules: Rules) -> list[str]:
    if isinstance(rules, Garden):
        return [
            "Send every card **home**, each suit from ace to king. Gold cards go next.",
            "Play the top card of a pile, or **any** reserve card.",
            "Stack a card on one **a rank higher**, of any suit. An empty pile takes anything.",
            "A run of one suit moves together." if rules.runs_move else "Only one card moves at a time.",
        ]
    assert isinstance(rules, Fans)
    start = "" if not rules.deal(1).reserve else " They start full."
    return [
        "Two decks. Send every card **home**: each suit goes **up** from the ace and **down** from the king.",
        "Gold cards go next. Choose which copy to take: only a fan's top card is free.",
        f"Cards in the way are parked in the **8 cells**, and leave only for home.{start}",
        "`5♥↑ fan 3 +2` sends that 5♥ up by parking 2 cards.",
    ]


@action("rules", find_game)
async def teach(request: Request, rules: Rules) -> ui.Reply:
    preferences = await players.preferences(request.db.read, request.player)
    points = [*_points(rules), "Going home is free; any other move costs 1. **Par** is the solver's best score."]
    alt = f"Small example positions that show the rules of {rules.name}, which are written out below."
    return ui.Reply(
        [
            ui.text(f"**How to play {rules.name}**"),
            ui.Picture(draw_lesson(rules, preferences.four_colours), alt),
            ui.text("\n".join(f"- {point}" for point in points)),
            *ui.rows([ui.button(f"Play {rules.name}", action_id("new", rules.id, "", False), ui.PRIMARY)]),
        ]
    )
