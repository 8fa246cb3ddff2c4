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
    name: str  # as Discord gave it with this request, so there is none at the table
    server: int | None = None
    channel: int | None = None
    in_chat: bool = True  # or else at the table
    in_private: bool = False  # acting on something that only they can see
    may_post: bool = False  # in that channel
    may_moderate: bool = False
    may_manage: bool = False
    discord_language: Language = ENGLISH
    chosen_language: Language | None = None
    server_language: Language | None = None  # unless it has none yet

    @property
    def db(self) -> Database:
        return self.core.db

    @property
    def place(self) -> int:
        """Where names belong: the server, or else the channel."""
        return self.server or self.channel or 0

    @property
    def language(self) -> Language:
        return self.chosen_language or self.discord_language

    @property
    def public_language(self) -> Language:
        """For what belongs to everyone in their place."""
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
