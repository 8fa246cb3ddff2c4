"""Sharing a finished puzzle with a channel, and trying one that was shared."""

from data import posted_boards, puzzle_stock, puzzles
from data.posted_boards import PostKind
from data.puzzles import Attempt
from engine.errors import Refusal
from engine.puzzles.puzzle import format_puzzle
from language import tr
from play.game import starting
from play.game.open_game import OpenGame, take_up
from play.player import Player
from play.puzzle import choosing
from play.server import names
from play.server import posted_boards as any_post
from play.server.posted_boards import PostedPuzzle


async def share(player: Player, attempt: Attempt) -> int:
    """Stores the post for the caller to send, and returns its id. A channel gets each puzzle once."""
    puzzle = attempt.stocked.puzzle
    posting = await any_post.posting_by(player, PostKind.PUZZLE, puzzle.rules, puzzle=format_puzzle(puzzle))
    async with player.db.transaction() as sql:
        if await posted_boards.was_posted(sql, posting):
            raise Refusal(tr("This puzzle has been shared in this channel already."))
        await names.keep(sql, player)
        post = await posted_boards.add(sql, posting, player.id)
        if attempt.solved:
            await posted_boards.add_solver(sql, post, player.id)
    return post


async def find(player: Player, post: int) -> PostedPuzzle:
    """A button acts only on a post of its own channel."""
    posting = await posted_boards.find(player.db.read, post)
    if not (posting and posting.puzzle and posting.channel == player.channel):
        raise Refusal(tr("That puzzle is no longer shared. `/solitaire puzzle` gives you another."))
    return await any_post.load_puzzle(player.db.read, post, posting)


async def try_it(player: Player, posted: PostedPuzzle) -> OpenGame:
    """Begins an unrated attempt, or brings back an open one. A player who has missed the puzzle can only practise."""
    async with player.db.transaction() as sql:
        await names.keep(sql, player)
        latest = await puzzles.attempt_at(sql, player.id, posted.puzzle)
        if latest and await puzzles.is_open(sql, latest):
            game = latest.game_id
        else:
            await starting.check_pace(player, sql)
            game = await choosing.begin(sql, player, await puzzle_stock.find_or_keep(sql, posted.puzzle))
        await puzzles.move_to_post(sql, game, posted.id)
        if latest and latest.solved is False and game != latest.game_id:
            await puzzles.decide(sql, game, False, None, None)
    return await take_up(player, game)
