"""Why Discord did not do as it was asked. The database holds the names of troubles, so never rename one."""

from enum import Enum

from language import Phrase


class Trouble(Enum):
    UNREACHABLE = Phrase("Discord could not be reached.")
    OUTAGE = Phrase("Discord is in trouble (error {error}).")
    RATE_LIMITED = Phrase("Discord has limited how often I may write there.")
    REFUSED = Phrase("Discord refused it (error {error}).")
    NO_ACCESS = Phrase("I must be a member of this server, with View Channel and Send Messages there.")
    NO_ROLES = Phrase("I need **Manage Roles**, and my own role must be above the champion's in Server Settings.")
    TWO_FACTOR = Phrase(
        "This server requires two-factor authentication for moderation. Whoever runs this bot must turn it on for "
        "their own Discord account."
    )
    TOO_MANY_ROLES = Phrase("This server has as many roles as Discord allows.")
    OUT_OF_SIGHT = Phrase("I cannot see this server's roles. I must be a member here, and Discord must be working.")
    CHANNEL_GONE = Phrase("The channel no longer exists.")
    MESSAGE_GONE = Phrase("Someone deleted it.")
    MEMBER_GONE = Phrase("That member has left.")
    UPLOADS_LIMITED = Phrase("Discord has limited uploads in this server.")
    PICTURE_FILTERED = Phrase("Discord's filter refused the picture.")
    AUTOMOD = Phrase("This server's AutoMod blocked my message.")
    LINK_FILTERED = Phrase("Discord's filter of harmful links blocked my message.")


class Failure(Exception):
    def __init__(self, trouble: Trouble, error: int | None = None, *, retry_after: float = 0) -> None:
        self.code = f"{trouble.name} {error}" if error else trouble.name
        self.retry_after = retry_after

    def __str__(self) -> str:
        return in_words(self.code)


class Delayed(Failure):
    """A request failed for a reason that should pass."""


class Refused(Failure):
    """A request would fail again until someone changes something."""


class Gone(Refused):
    """The message, its channel or the member is no longer there."""


def in_words(code: str) -> str:
    name, _, error = code.partition(" ")
    return Trouble[name].value(error=error)
