"""Who is asking, and from where."""

from dataclasses import dataclass

from data.database import Database
from engine.errors import Refusal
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

    @property
    def db(self) -> Database:
        return self.core.db

    @property
    def place(self) -> int:
        """Where names belong: the server, or else the channel."""
        return self.server or self.channel or 0

    def require_server(self) -> int:
        if not self.server:
            raise Refusal("This belongs to a server, so use it in one. `/solitaire stats` has your own record.")
        return self.server

    def require_managed_server(self) -> int:
        server = self.require_server()
        if not self.may_manage:
            raise Refusal("That takes the Manage Server permission.")
        return server
