"""Moves by tap, and the board's controls and menu."""

from dataclasses import replace

from bot import ui
from bot.actions import action_id, number
from bot.features import board, ending, hints, table
from bot.features.board import board_id
from bot.features.table import on_board
from bot.services import Request
from data.games import Outcome, SavedGame
from engine.errors import Refusal
from engine.game import Game
from engine.moves import format_line


async def advance(request: Request, saved: SavedGame, game: Game, notice: str = "") -> ui.Reply:
    """Save the game's next state, and only then show it."""
    if not game.position.cards_left:
        late = saved.day is not None and saved.day != await request.calendar.today()
        won = replace(saved, game=game, outcome=Outcome.LATE if late else Outcome.WON)
        return await ending.finished(request, await table.save(request, won))
    coached = hints.is_coached(saved)
    saved = await table.save(request, replace(saved, game=game, assisted=saved.assisted or coached))
    return await hints.coach(request, saved) if coached else board.in_play(saved, request.name, notice)


@on_board("play", str)
async def play(request: Request, saved: SavedGame, written: str) -> ui.Reply:
    game = saved.game
    rules, position = game.rules, game.position
    offered = rules.decisions(position) if " " in written else [(move,) for move in rules.legal_moves(position)]
    decision = next((line for line in offered if format_line(line) == written), None)
    if not decision:
        raise Refusal("That is not a move on this board.")
    return await advance(request, saved, game.play(decision, autoplay=saved.preferences.autoplay))


@on_board("finish")
async def finish(request: Request, saved: SavedGame) -> ui.Reply:
    game = saved.game
    if not (line := game.rules.finish(game.position)):
        raise Refusal("Free moves alone do not finish this game yet.")
    return await advance(request, saved, game.play(line))


@on_board("undo")
async def undo(request: Request, saved: SavedGame) -> ui.Reply:
    return await advance(request, saved, saved.game.undo())


@on_board("redo")
async def redo(request: Request, saved: SavedGame) -> ui.Reply:
    return await advance(request, saved, saved.game.redo())


@on_board("rewind", number)
async def rewind(request: Request, saved: SavedGame, turns: int) -> ui.Reply:
    return await advance(request, saved, saved.game.rewind(turns), "-# Redo plays your moves again, one at a time.")


@on_board("board")
async def back(request: Request, saved: SavedGame) -> ui.Reply:
    return board.in_play(saved, request.name)


@on_board("menu")
async def menu(request: Request, saved: SavedGame) -> ui.Reply:
    game = saved.game
    buttons = [
        ui.button("Back", board_id(saved, "board"), ui.PRIMARY),
        ui.button("All moves", board_id(saved, "moves")),
        ui.button("Rules", action_id("rules", game.rules.id)),
        ui.button("Settings", action_id("settings")),
        ending.play_again(saved, "New game", ui.PLAIN),
        ui.button("Restart", board_id(saved, "rewind", 0), disabled=not game.turns),
        ui.button("Give up", board_id(saved, "give-up?"), ui.DANGER),
    ]
    notice = "-# A new game leaves this one open for `/solitaire resume`."
    if saved.day:
        notice += f" Restart counts as undoing every turn. The daily's close: {request.calendar.countdown(saved.day)}."
        if not saved.coached:
            buttons.append(ui.button("Coach", board_id(saved, "coach?")))
    return board.framed(saved, request.name, [*ui.rows(buttons), ui.text(notice)])


@on_board("moves")
async def all_moves(request: Request, saved: SavedGame) -> ui.Reply:
    moves = [(move,) for move in saved.game.rules.legal_moves(saved.game.position)]
    lists = ui.selects("Choose any legal move", board.move_options(saved, moves)) or [ui.text("No move is legal.")]
    return board.framed(
        saved, request.name, [*ui.rows([ui.button("Back", board_id(saved, "board"), ui.PRIMARY)]), *lists]
    )


@on_board("give-up?")
async def confirm_giving_up(request: Request, saved: SavedGame) -> ui.Reply:
    loss = "It is your only attempt at this daily." if saved.day else "You can review it afterwards."
    return board.question(saved, request.name, f"**Give up this game?** {loss}", "Give up", "give-up")


@on_board("give-up")
async def give_up(request: Request, saved: SavedGame) -> ui.Reply:
    return await ending.finished(request, await table.save(request, replace(saved, outcome=Outcome.GIVEN_UP)))
