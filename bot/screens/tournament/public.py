"""What a whole channel sees of a tournament: its scoreboard, and its announcements."""

from bot import ui
from bot.buttons import actions
from bot.screens.tournament import wording
from language import plural, tr
from play.tournament.organising import Pace
from play.tournament.standings import Standing, Standings
from render.tournament import Step, draw_bed, draw_podium
from render.wording import PLAYERS

PODIUM = 3


def scoreboard(scores: Standings) -> list[ui.Part]:
    match, plan = scores.match, scores.plan
    listed = [] if match.is_cancelled else scores.lines
    lines = [wording.state(scores), *(wording.line(scores, standing) for standing in listed)]
    facts = [*wording.legend(scores, listed)]
    if scores.is_open:
        facts = facts or [wording.HOW_TO_WIN()]
        if scores.coming:
            # Note: {when} is a date and a time.
            facts.append(tr("End of the tournament: {when}.", when=ui.local_time(int(match.ends_at))))
        buttons: list[ui.Component] = [
            ui.button(tr("Play"), actions.PLAY_ROUND(match.id, True), ui.PRIMARY),
            ui.button(tr("Standings"), actions.STANDINGS(match.id, True)),
            # Note: It lets an organiser end or cancel a tournament.
            ui.button(tr("Manage"), actions.ASK_TO_END(match.id)),
        ]
    else:
        buttons = _afterwards(scores)
    if facts:
        lines.append(f"-# {' '.join(facts)}")
    about = " · ".join([wording.terms(plan), *([PLAYERS(scores.entrants)] if listed else [])])
    return [
        ui.text(f"{wording.heading(plan)}\n-# {about}"),
        *_picture(scores),
        ui.text("\n".join(lines)),
        *ui.rows(buttons, 3 if scores.is_open else 2),
    ]


def announcement(scores: Standings, role: int | None, *, pictured: bool) -> list[ui.Part]:
    """Only the result names players, so it is the only announcement that ever has to be redrawn."""
    match, heading = scores.match, wording.heading(scores.plan)
    ping = [f"-# 🔔 <@&{role}>"] if role else []
    if scores.is_open:
        buttons = [
            ui.button(tr("Play"), actions.PLAY_ROUND(match.id, False), ui.PRIMARY),
            ui.button(tr("Standings"), actions.STANDINGS(match.id, False)),
        ]
        return [ui.text("\n".join([heading, *_opening(scores), *ping])), ui.row(buttons)]
    lines = [wording.result(scores), *(wording.line(scores, standing) for standing in _on_podium(scores))]
    return [
        ui.text(heading),
        *(_picture(scores) if pictured else []),
        ui.text("\n".join([*lines, *ping])),
        *ui.rows(_afterwards(scores), 2),
    ]


def _opening(scores: Standings) -> list[str]:
    latest = scores.begun[-1]
    facts = {"game": latest.rules.name, "deadline": ui.deadline(int(latest.ends_at))}
    if scores.plan.pace is Pace.DAILY and latest.number > 1:
        # Note: {deadline} is a whole sentence, such as "Open until 4 January 2027 19:00."
        opened = tr(
            "**Round {number} of {rounds}** is {game}. {deadline}",
            number=latest.number,
            rounds=scores.plan.rounds,
            **facts,
        )
        return [opened, tr("-# Anyone can still join.")]
    if scores.plan.pace is Pace.DAILY and scores.plan.rounds > 1:
        # Note: {deadline} is a whole sentence.
        started = tr("**It has started!** The first round is {game}. {deadline}", **facts)
    else:
        # Note: {deadline} is a whole sentence.
        started = tr("**It has started!** {deadline}", deadline=facts["deadline"])
    return [started, f"-# {wording.HOW_TO_WIN}"]


def _afterwards(scores: Standings) -> list[ui.Component]:
    match = scores.match
    standings = [] if match.is_cancelled else [ui.button(tr("Standings"), actions.STANDINGS(match.id, False))]
    review = [ui.button(tr("Review"), actions.ROUNDS(match.id), ui.PRIMARY)] if scores.begun else []
    return [
        *review,
        *standings,
        ui.button(tr("Run it again"), actions.RUN_AGAIN(match.id)),
        ui.button(tr("Past winners"), actions.TOURNAMENTS()),
    ]


def _on_podium(scores: Standings) -> list[Standing]:
    return [standing for standing in scores.lines[:PODIUM] if standing.points] if scores.winners else []


def _picture(scores: Standings) -> list[ui.Picture]:
    """The description leaves names to the message's text, which has them in any script."""
    plan, names = scores.plan, (scores.plan.name, wording.unnamed(scores.plan))
    if scores.is_open:
        closed = sum(scores.match.is_over(round, scores.now) for round in scores.begun)
        words = plural("A flower bed for {count} round.", "A flower bed for {count} rounds.", plan.rounds)
        return [ui.Picture(draw_bed(*names, plan.rounds, closed, len(scores.begun)), words)]
    if steps := [Step(each.place, each.name, each.points) for each in _on_podium(scores)]:
        return [ui.Picture(draw_podium(*names, steps), tr("The podium, with a trophy for first place."))]
    return []
