class Refusal(Exception):
    """Something that a player or operator asked for cannot be done. The message tells them why."""


class Unreadable(Refusal):
    """The typed words mean nothing in the language being spoken."""


class UnreadableMove(Unreadable):
    pass


class IllegalMove(Refusal):
    pass


class AmbiguousMove(Refusal):
    pass
