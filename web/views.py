"""A situation as a page is sent it. A deal's number gets here only through `OpenGame.which`."""

from collections.abc import Sequence

from engine.rules.base import is_sweep
from engine.rules.game import Game
from engine.rules.moves import Line, cost_of
from engine.rules.position import Position
from play.game import ending, table
from play.game.open_game import OpenGame
from play.game.review import Review
from play.game.situation import Situation
from play.offers import Act, Offer
from render.families import family_of
from render.notices import label
from render.table import words
from render.table.labels import labels
from render.table.words import VOICE
from render.wording import DIFFICULTIES, cards_spelled_out
from web import encoding, locales
from web.encoding import Json
from web.messages import request_for


def setting(opened: OpenGame) -> Json:
    page = {"game": opened.saved.id, "language": locales.spoken_tag(), "words": labels(), "title": opened.title}
    return page | encoding.furniture(opened.game.rules)


async def view(situation: Situation) -> Json:
    opened, saved, game = situation.opened, situation.opened.saved, situation.opened.game
    facts = [
        saved.assisted and words.ASSISTED(),
        opened.which,
        situation.difficulty and DIFFICULTIES[situation.difficulty](),
    ]
    said = VOICE.say(situation.notice).replace("\n", " ") if situation.notice else ""
    said += "".join(f"\n{VOICE.say(remark)}" for remark in situation.remarks)
    can = [act for act, is_possible in situation.controls.items() if is_possible]
    shown = {
        "revision": saved.revision,
        "facts": " · ".join(fact for fact in facts if fact),
        "score": opened.score,
        "par": opened.par,
        "fourColours": opened.preferences.four_colours,
        "places": encoding.places(game.rules, game.position),
        "wanted": [card.code for card, _ in game.rules.wanted(game.position)],
        "offers": {} if situation.ending else encoding.reaches(game),
        # The order in which cards fly. Their codes are enough, and keep a long finish short.
        "order": "".join(move.card.code for move in game.steps[-1]),
        "can": can + [offer.act for offer in situation.menu],
        "said": said,
        "aloud": cards_spelled_out(said).replace("**", ""),
        "turn": words.turn_aloud(game, opened.score),
        "hint": _mark(game.position, situation.marked),
        "choices": [] if situation.ending or situation.question else [_choice(offer) for offer in situation.offers],
    }
    if situation.named:
        shown["named"] = [card.code for card in situation.named]
    if situation.question:
        shown["question"] = {"asked": VOICE.say(situation.question), "yes": _choice(situation.offers[0])}
    if situation.ending:
        shown["ending"] = await _ending(situation)
    if situation.review:
        shown["review"] = _review(game, situation.review)
    return shown


def _choice(offer: Offer) -> Json:
    return {"label": label(offer), "request": request_for(offer)}


def _mark(position: Position, line: Line) -> tuple[str, str] | None:
    """The card to move and its place. What takes several gestures here is marked a card at a time."""
    if is_sweep(line) or len({move.source for move in line}) > 1:
        line = line[:1]
    return (encoding.spot_id(table.spot_of(position, line)), encoding.target_id(line[-1])) if line else None


async def _ending(situation: Situation) -> Json:
    """The page cannot post, so its Share hands over the words."""
    opened, choices = situation.opened, []
    for offer in situation.offers:
        choices.append(choice := _choice(offer))
        if offer.act is Act.SHARE:
            choice["text"] = "\n".join(VOICE.say(line) for line in await ending.story(opened))
    headline, *lines = "\n".join(map(VOICE.say, situation.ending)).splitlines()
    cheer = family_of(opened.game.rules).words.cheer if opened.saved.won else ""
    return {"won": opened.saved.won, "cheer": cheer, "headline": headline, "lines": lines, "choices": choices}


def _review(game: Game, review: Review) -> Json:
    replays = [_replay(words.YOURS(), game, game.steps)]
    if review.par_line:
        replays.append(_replay(words.PAR(), game, table.in_turns(game.rules, game.deal, review.par_line)))
    findings = [
        {
            "turn": finding.retry.turns + 1,
            "said": VOICE.say(finding.notice),
            "named": [card.code for card in finding.named],
            "retry": _choice(finding.retry),
        }
        for finding in review.findings
    ]
    return {"summary": VOICE.say(review.summary), "findings": findings, "replays": replays}


def _replay(name: str, game: Game, steps: Sequence[Line]) -> Json:
    """A line of play on the game's deal, for the page to step through."""
    rules, (opening, *turns) = game.rules, steps
    start = position = rules.deal(game.deal).after(opening)
    score, frames = 0, []
    for number, turn in enumerate(turns, 1):
        score += cost_of(turn)
        frames.append({"caption": words.step(rules, position, turn, number, score), "moves": encoding.transfers(turn)})
        position = position.after(turn)
    return {"name": name, "dealt": words.DEALT(), "start": encoding.places(rules, start), "steps": frames}
