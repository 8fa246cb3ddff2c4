"""Turns each of `play`'s screens into a view, which is the JSON that a page is sent."""

from typing import assert_never

from engine.rules.base import Rules, is_sweep
from engine.rules.deals import DEAL
from engine.rules.moves import Line, cost_of
from engine.rules.position import Position
from engine.rules.seats import seats_of
from play.game import table
from play.game.open_game import OpenGame
from play.game.screens import (
    Asking,
    Board,
    Challenging,
    Choosing,
    Declined,
    Ended,
    Finding,
    Missed,
    Playing,
    Recording,
    Rematching,
    Reviewing,
    Screen,
    Sharing,
    SharingPuzzle,
    Waiting,
    Watching,
)
from play.notices import Lane, Notice
from play.offers import Act, Offer
from render import lanes as lane_words
from render.families import family_of
from render.notices import label
from render.table import words
from render.table.labels import labels
from render.table.words import VOICE
from render.wording import DIFFICULTIES, cards_spelled_out
from web import encoding, locales
from web.encoding import Json
from web.messages import ACTS, request_for

RECORDINGS = {Act.REPLAY: words.YOURS, Act.PAR_LINE: words.PAR}


def setting(opened: OpenGame) -> Json:
    """Describes what stays the same throughout a game."""
    page = encoding.furniture(opened.game.rules, opened.mode.puzzle_start).copy()  # Every page shares the original.
    page |= {"game": opened.saved.id, "language": locales.spoken_tag(), "words": labels()}
    page["title"] = opened.mode.given_name or opened.title
    page["now"] = opened.player.core.calendar.now()
    # The heading shortens a long deal number, so the menu has all of it.
    if "…" in opened.subtitle and not opened.mode.secret_until:
        page["rules"] = [*page["rules"], (DEAL(number=opened.game.deal), "")]
    return page


def view(screen: Screen) -> Json:
    match screen:
        case Playing():
            hint = _mark(screen.opened.game.position, screen.marked)
            return _board(screen) | _saying(screen.notice) | {"hint": hint, "choices": _choices(screen)}
        case Missed():
            named = [encoding.spot_id(spot) for spot in screen.named]
            return _board(screen) | _saying(*screen.why, *screen.lines) | {"named": named, "choices": _choices(screen)}
        case Ended():
            return _board(screen) | _saying() | {"offers": {}, "ending": _ending(screen)}
        case Asking():
            question = {"asked": VOICE.say(screen.question), "yes": _choice(screen.yes)}
            return view(screen.board) | {"choices": [], "question": question}
        case Waiting():
            return view(screen.board) | _saying(screen.notice)
        case Declined():
            return view(screen.board) | {"refused": _saying(screen.why)["said"]}
        case Choosing():
            open_games = [{"label": name, "request": request_for(offer)} for offer, name in screen.open_games.items()]
            return view(screen.board) | {"chooser": {"games": list(map(_choice, screen.new_games)), "open": open_games}}
        case Reviewing():
            return view(screen.board) | {"review": _review(screen)}
        case Watching() | Sharing() | SharingPuzzle() | Challenging() | Rematching():  # A page cannot ask for these.
            return view(screen.board)
        case _:
            assert_never(screen)


def lanes(shown: tuple[Lane, ...]) -> list[Json]:
    return [
        {
            "name": (name := lane_words.who(lane, VOICE.name)),
            "figure": "–" if lane.is_out else str(lane.sent_home),
            "share": round(lane.sent_home / lane.cards, 2),
            "aloud": lane_words.aloud(lane, name),
            "own": lane.is_own,
            "out": lane.is_out,
        }
        for lane in shown
    ]


def _board(board: Board) -> Json:
    opened, saved, game = board.opened, board.opened.saved, board.opened.game
    facts = [
        saved.assisted and words.ASSISTED(),
        opened.subtitle,
        board.difficulty and DIFFICULTIES[board.difficulty](),
    ]
    return {
        "revision": saved.revision,
        "facts": " · ".join(fact for fact in facts if fact),
        "moves": opened.moves_made,
        "par": opened.par and str(opened.par),
        "fourColours": opened.preferences.four_colours,
        "places": encoding.places(game.rules, game.position),
        "seats": encoding.seats(seats_of(game)),
        "wanted": [card.code for card, _ in game.rules.wanted(game.position)],
        "offers": {} if isinstance(board, Missed) else encoding.reaches(game),
        # Cards fly in this order. Their codes are enough, and keep a long finish short.
        "order": "".join(move.card.code for move in game.steps[-1]),
        "can": [act for act, is_possible in board.controls.items() if is_possible],
        "menu": list(map(_choice, board.menu)),
        "turn": words.turn_aloud(game, opened.moves_made),
        "hint": None,
        "choices": [],
    } | ({"lanes": lanes(board.lanes)} if board.lanes else {})


def _saying(*notices: Notice) -> Json:
    """A notice's own line breaks are meant for chat, so the page gets each notice as one paragraph."""
    said = "\n".join(VOICE.say(notice).replace("\n", " ") for notice in notices)
    aloud = cards_spelled_out(said)
    return {"said": said, "aloud": "" if aloud == said else aloud}


def _choices(board: Board) -> list[Json]:
    """A page is always up to date, so it leaves out the offer to look again. It handles Share by itself."""
    return [_choice(offer) for offer in board.offers if offer.act in (ACTS - {Act.LOOK}) | {Act.SHARE}]


def _choice(offer: Offer) -> Json:
    return {"label": label(offer), "request": request_for(offer)}


def _mark(position: Position, line: Line) -> tuple[str, str] | None:
    """Returns the card to move and its place. A tap that takes several gestures here is marked a card at a time."""
    if is_sweep(line) or len({move.source for move in line}) > 1:
        line = line[:1]
    return (encoding.spot_id(table.spot_of(position, line)), encoding.target_id(line[-1])) if line else None


def _ending(ending: Ended) -> Json:
    """The page cannot post, so its Share hands over the words."""
    choices = _choices(ending)
    for choice in choices:
        if choice["request"]["action"] is Act.SHARE:
            choice["text"] = "\n".join(map(VOICE.say, ending.story))
    lines = "\n".join(map(VOICE.say, ending.lines)).splitlines()
    cheer = family_of(ending.opened.game.rules).words.cheer if ending.is_celebrated else ""
    headline = VOICE.say(ending.headline)
    return {"won": ending.is_celebrated, "cheer": cheer, "headline": headline, "lines": lines, "choices": choices}


def _review(review: Reviewing) -> Json:
    return {
        "summary": VOICE.say(review.summary),
        "findings": [_finding(review.opened.game.rules, finding) for finding in review.findings],
        "more": VOICE.say(review.more) if review.more else "",
        "replays": [_replay(RECORDINGS[act](), recording) for act, recording in review.recordings.items()],
    }


def _finding(rules: Rules, finding: Finding) -> Json:
    return {
        "turns": finding.retry.turns,
        "label": words.MOVE(number=finding.moves_made + 1),
        "caption": words.BEFORE_MOVE(number=finding.moves_made + 1),
        "said": VOICE.say(finding.notice),
        "places": encoding.places(rules, finding.position),
        "seats": encoding.seats(finding.seats),
        "hint": _mark(finding.position, finding.better),
        "named": [encoding.spot_id(spot) for spot in finding.named],
        "retry": _choice(finding.retry),
    }


def _replay(name: str, recording: Recording) -> Json:
    rules, (opening, *turns) = recording.rules, recording.steps
    start = position = rules.deal(recording.deal).after(opening)
    moves, frames = 0, []
    for turn in turns:
        moves += cost_of(turn)
        frames.append({"caption": words.step(rules, position, turn, moves), "moves": encoding.transfers(turn)})
        position = position.after(turn)
    return {"name": name, "dealt": words.DEALT(), "start": encoding.places(rules, start), "steps": frames}
