"""The states that make the checks worth running. The walks must reach each of them."""

WANTED = [
    *(f"a {kind} game won" for kind in ("practice", "daily", "lesson", "shared", "match", "tournament", "puzzle")),
    "a tournament with a winner",
    "a late entrant",
    "a winner taken off a podium",
    "a tournament cancelled",
    "a tournament run again",
    "a tournament that outlived a restore",
    "a win at the table",
    "a race won",
    "a challenge closed with a winner",
    "a daily post with a winner",
    "a closed leaderboard with winners",
    "a share with a costly square",
    "a text board",
    "a replay or review",
    "a tap on an earlier position",
    "a tap on a game or match that is gone",
    "a hidden player's move on a shared board",
    "a redraw after a hide or an erasure",
    "a result erased",
    "a second attempt refused",
    "a restore that lost a game",
    "a restore after an erasure",
    "a restore after a post",
    "a champion with the role",
    "two undos at once",
    "a second tap on Next",
    "a hidden player's typing on a shared board",
    "a rating lowered by a wrong move",
    "a rating lowered after a question",
    "a mistake dropped",
    "a stale question answered",
    "a hint shown again",
    "a choice of new games",
    "a name taken off a posted leaderboard",
    "a solver taken off a shared puzzle",
    "posted stats deleted",
    "a late Rematch",
    "a challenge ended early",
    "a post with a streak",
    "a post with the costliest move",
    "a reminder asked of a post that is off",
    "a lesson skipped",
    "a cell that kept its card over a restart",
    "a daily FreeCell won",
]
_SAYINGS = {
    "a tap on an earlier position": "That was meant for an earlier board",
    "a tap on a game or match that is gone": "no longer exists",
    "a second attempt refused": "You have had your attempt",
}


def reached_by(walk, step):
    yield "steps"
    before, after = step.before, walk.ledger
    for game in after.games.values():
        if not step.is_restore and game.id in before.games and game != before.games[game.id]:
            yield from _reached_in_game(walk, step, game)
    for sight in step.sights:
        yield from _reached_on_screen(sight)
        if (step.may_name or step.control.startswith("forget:")) and not sight.viewer:
            yield "a redraw after a hide or an erasure"
    if walk.stage.lines_given:
        yield "a replay or review"
    if step.is_restore and before.games.keys() - after.games.keys():
        yield "a restore that lost a game"
    if step.is_restore and walk.erased_since_backup:
        yield "a restore after an erasure"
    if not step.is_restore and before.results - after.results:
        yield "a result erased"


def _reached_in_game(walk, step, game):
    if game.outcome == "won":
        yield f"a {'daily' if game.day else game.kind or 'practice'} game won"
        if any(not sight.message for sight in step.sights):
            yield "a win at the table"
    if game.kind == "shared" and step.by in walk.memory.hidden:
        yield "a hidden player's move on a shared board"


def _reached_on_screen(sight):
    yield from (state for state, words in _SAYINGS.items() if words in sight.text)
    if " wins!" in sight.text and sight.match and sight.match.kind == "race":
        yield "a race won"
    if "These are the final standings" in sight.text:
        yield "a challenge closed with a winner"
    if sight.is_post and sight.names:
        yield "a daily post with a winner"
    if sight.is_share and "🟨" in sight.text:
        yield "a share with a costly square"
    if sight.control("play") and '"media"' not in sight.text:
        yield "a text board"
