"""Who is asking, and from where."""

from dataclasses import dataclass

from data.database import Database
from engine.errors import Refusal
from language import ENGLISH, Language, tr
from play.core import Core


@dataclass(frozen=True)
class Player:
    core: Core
    id: int
    name: str  # as Discord gave it with this request. It is empty at the table
    server: int | None = None
    channel: int | None = None
    in_private: bool = False  # whether they are acting on a message that only they can see
    boards_are_private: bool = False  # whether the server keeps its public boards out of this channel
    public_only_in: tuple[int, ...] = ()  # where it then has them, unless those channels have all been deleted
    is_alone: bool = False  # whether they are in their DM with the bot, where nobody can join them
    may_post: bool = False  # whether they may write in the channel
    may_moderate: bool = False
    may_manage: bool = False
    may_organise: bool = False  # whether they may open a tournament
    may_ping_any: bool = False  # whether they may mention a role that is not open to all
    discord_language: Language = ENGLISH
    chosen_language: Language | None = None
    server_language: Language | None = None  # None until the server has one

    @property
    def db(self) -> Database:
        return self.core.db

    @property
    def place(self) -> int:
        """The id under which players' names are stored here: the server's, or outside a server the channel's."""
        return self.server or self.channel or 0

    @property
    def language(self) -> Language:
        return self.chosen_language or self.discord_language

    @property
    def public_language(self) -> Language:
        """The language of messages that belong to everyone in the player's server or DM."""
        return self.server_language or (ENGLISH if self.server else self.language)

    def require_server(self) -> int:
        if not self.server:
            raise Refusal(tr("This belongs to a server, so use it in one. `/solitaire stats` has your own record."))
        return self.server

    def require_managed_server(self) -> int:
        server = self.require_server()
        if not self.may_manage:
            raise Refusal(tr("That takes the Manage Server permission."))
        return server
