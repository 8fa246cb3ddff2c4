"""A server's open tournaments, and its past winners."""

from dataclasses import replace

from bot import ui
from bot.buttons import actions
from bot.reply import Reply
from bot.screens.server.leaderboard import POINTS, pager
from bot.screens.tournament import wording
from language import tr
from play.player import Player
from play.tournament import standings
from play.tournament.standings import Standings
from render.wording import PLAYERS


async def tournaments(player: Player, page: int = 0) -> Reply:
    listing = await standings.in_server(player, page)
    parts: list[ui.Part] = [ui.text(tr("### 🏆 Tournaments")), *(_open(player, scores) for scores in listing.open)]
    if not listing.open:
        parts.append(ui.text(tr("No tournament is open now.")))
    past = [line for scores in listing.past for line in _past(scores)] or [tr("Nobody has won one here yet.")]
    parts += [
        ui.text("\n".join([tr("**Past winners**"), *past])),
        *pager(listing.page, listing.last_page, actions.PAST_WINNERS),
    ]
    if player.may_organise:
        parts.append(ui.row([ui.button(tr("New tournament"), actions.NEW_TOURNAMENT(), ui.PRIMARY)]))
    else:
        parts.append(ui.text(tr("-# Anyone with Manage Server or Manage Events can open one.")))
    return Reply(parts)


async def turn_page(player: Player, page: int) -> Reply:
    return replace(await tournaments(player, page), replace=True)


def _open(player: Player, scores: Standings) -> ui.Part:
    """A tournament is played from its own channel, so that a private channel's stays among its members."""
    match, words = scores.match, f"**{wording.title(scores.plan)}**"
    if match.channel != player.channel:
        return ui.text(f"{words} · <#{match.channel}>\n-# {wording.state(scores)}")
    return ui.section(
        f"{words}\n-# {wording.state(scores)}", ui.button(tr("Play"), actions.PLAY_ROUND(match.id, False))
    )


def _past(scores: Standings) -> list[str]:
    if not scores.leaders:
        return []
    facts = [wording.title(scores.plan), f"<t:{int(scores.match.ends_at)}:D>", PLAYERS(scores.entrants)]
    return [f"🥇 {wording.winners(scores)} · **{POINTS(scores.leaders[0].points)}**", f"-# {' · '.join(facts)}"]
