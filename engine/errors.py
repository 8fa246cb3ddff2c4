class Refusal(Exception):
    """Something that a player or operator asked for cannot be done. The message tells them why."""


class UnreadableMove(Refusal):
    pass


class IllegalMove(Refusal):
    pass


class AmbiguousMove(Refusal):
    pass
