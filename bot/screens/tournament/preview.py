"""How an organiser's private preview of a tournament looks."""

from bot import ui
from bot.buttons import actions
from bot.screens.tournament import wording
from engine.rules.catalogue import GAMES
from language import tr, tr_as
from play.server.troubles import Trouble
from play.tournament.organising import ROUNDS, Pace, Preview


def compose(preview: Preview) -> list[ui.Part]:
    plan = preview.plan
    assert plan.id
    games = [(rules.name, actions.PLAN_GAME(plan.id, rules)) for rules in GAMES.values()]
    games.append((wording.MIX(), actions.PLAN_GAME(plan.id, None)))
    counts = [(wording.ROUNDS(count), actions.PLAN_ROUNDS(plan.id, count)) for count in ROUNDS]
    paces = [(words(), actions.PLAN_PACE(plan.id, pace)) for pace, words in wording.PACES.items()]
    # Note: It opens a tournament.
    buttons = [ui.button(tr_as("a tournament", "Open"), actions.OPEN_PLAN(plan.id), ui.GOOD)]
    if plan.role:
        buttons.append(ui.button(tr("Ping nobody"), actions.PLAN_ROLE(plan.id, None)))
    picker = ui.role_picker(tr("Choose a role to ping"), actions.PLAN_ROLE(plan.id, None).removesuffix(":"), plan.role)
    lines = [wording.heading(plan), f"-# {wording.terms(plan)}", *_times(preview), *_announcing(preview)]
    return [
        ui.text("\n".join(lines)),
        *ui.selects(tr("Which game"), games, name="game", chosen=actions.PLAN_GAME(plan.id, plan.rules)),
        *ui.selects(tr("Rounds"), counts, name="rounds", chosen=actions.PLAN_ROUNDS(plan.id, plan.rounds)),
        *ui.selects(tr("Pace"), paces, name="pace", chosen=actions.PLAN_PACE(plan.id, plan.pace)),
        *([picker] if preview.can_announce else []),
        ui.text(tr("-# Nothing is posted until you tap Open. `/solitaire tournament` also takes a name and a start.")),
        ui.row(buttons),
    ]


def _times(preview: Preview) -> list[str]:
    plan, rounds = preview.plan, preview.rounds
    if plan.start:
        start = tr("**Start:** {when}", when=_with_weekday(plan.start))
    else:
        start = tr("**Start:** as soon as you open it")
    lines = [start]
    if plan.pace is Pace.DAILY and len(rounds) > 1:
        lines += [
            f"`{round.number}` {ui.local_time(int(round.opens_at))}{_game(preview, round.number)}" for round in rounds
        ]
    elif not plan.rules:
        lines += [f"`{round.number}` {round.rules.name}" for round in rounds]
    lines.append(tr("**End:** {when}", when=_with_weekday(rounds[-1].ends_at)))
    zone = [tr("A typed start is read in `{zone}`.", zone=preview.zone.key)] if plan.start and not plan.follows else []
    return [*lines, " ".join([tr("-# These times are in your own time zone."), *zone])]


def _with_weekday(moment: float) -> str:
    return f"<t:{int(moment)}:F>"


def _game(preview: Preview, number: int) -> str:
    return "" if preview.plan.rules else f" · {preview.rounds[number - 1].rules.name}"


def _announcing(preview: Preview) -> list[str]:
    plan = preview.plan
    if not preview.can_announce:
        return [
            tr(
                "⚠️ I cannot post here by myself, so I will announce nothing, and its message may change only when "
                "someone taps it. {why}",
                why=Trouble.NO_ACCESS.value(),
            )
        ]
    lines = [
        tr("I announce the start, each round and the result here.")
        if plan.pace is Pace.DAILY and plan.rounds > 1
        else tr("I announce the start and the result here.")
    ]
    if plan.role:
        lines.append(tr("Each announcement pings <@&{role}>.", role=plan.role))
    if not preview.can_ping:
        lines.append(tr("⚠️ To ping that role I need **Mention Everyone** here, unless you let anyone mention it."))
    if not preview.can_picture:
        lines.append(tr("⚠️ Without **Attach Files** here, I cannot show the podium."))
    return lines
