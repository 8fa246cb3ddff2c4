"""Keeping track of the messages that hold posted leaderboards, and editing them."""

import discord

from bot.answering.responder import Responder, Shown
from bot.answering.view import PartsView
from bot.posting import explained
from bot.reply import LeaderboardOf
from bot.screens.server.leaderboard import posted_parts
from language import speaking
from play.core import Core
from play.server import posted_boards
from play.server.posted_boards import PostedBoard
from play.server.troubles import Trouble


class PostedBoards:
    def __init__(self, client: discord.Client, core: Core, responder: Responder) -> None:
        self._client, self._core = client, core
        responder.shown.listen(self._note)

    async def redraw_some(self) -> None:
        await posted_boards.redraw_some(self._core, self._edit)

    def _note(self, shown: Shown) -> None:
        if isinstance(subject := shown.reply.subject, LeaderboardOf):
            noting = posted_boards.note_sent(self._core, subject.posted_board, shown.message.id)
            self._core.background.start("Noting a posted leaderboard", noting)

    async def _edit(self, channel: int, message: int, board: PostedBoard) -> None:
        with explained(Trouble.NO_ACCESS), speaking(board.language):
            target = self._client.get_partial_messageable(channel).get_partial_message(message)
            await target.edit(view=PartsView(posted_parts(board)))
