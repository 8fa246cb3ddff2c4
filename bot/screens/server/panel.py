"""How the managers' panel looks."""

from datetime import date, datetime

from bot import ui
from bot.buttons import actions
from bot.names import LONGEST, plain
from bot.screens.languages import language_picker
from language import all_of, plural, tr
from play.server import posts, public_channels, reminders, zones
from play.server.panel import ChampionRole, Mention, Panel, Permission, PostStatus
from play.server.troubles import Trouble, in_words
from render.players_chart import chart_in_words, draw_chart

MOST_HIDDEN = 20  # The panel names only this many hidden players, because a message's length is limited.


def compose(panel: Panel, channel: int | None) -> list[ui.Part]:
    """`channel` is the one in which the manager has opened the panel."""
    played = plural(
        "This week, {count} member played a daily here.",
        "This week, {count} members played a daily here.",
        panel.players_by_week[max(panel.players_by_week)],
    )
    day_turns = tr("The day turns at {time}, your time, and new dailies open.", time=_readers_time(panel.day_turns_at))
    heading = [tr("### ⚙️ Set up this server"), f"-# {day_turns} {played}"]
    if not panel.is_member:
        heading.append(tr("⚠️ I am not a member of this server, so I cannot post here. Add me to it from my profile."))
    return [
        ui.text("\n".join(heading)),
        *chart(panel.players_by_week),
        *(_post_on(panel.post) if panel.post else _post_off(channel if panel.could_post_here else None)),
        *_mention(panel.mention),
        _champion(panel.champion),
        *_public_boards(panel.public_channels),
        ui.section(
            tr("**A tournament** is an event of up to seven rounds, with a trophy for its winner."),
            # Note: It plans a tournament.
            ui.button(tr("Plan one"), actions.NEW_TOURNAMENT()),
        ),
        ui.text(tr("**Language** of the daily post and other public messages")),
        *language_picker(panel.language, actions.SERVER_LANGUAGE, is_automatic=panel.is_language_automatic),
        ui.text(_hidden(panel)),
    ]


def chart(players_by_week: dict[date, int]) -> list[ui.Part]:
    """There is no chart while it would be empty."""
    if not any(players_by_week.values()):
        return []
    return [ui.Picture(draw_chart(players_by_week), chart_in_words(players_by_week))]


def lacks_in_words(lacks: list[Permission], channel: int) -> list[str]:
    return [f"⚠️ {permission.value(channel=f'<#{channel}>')}" for permission in lacks]


def zone_chooser(hours: int, cities: dict[str, datetime], utc: datetime) -> list[ui.Part]:
    """There are too many zones for one list, so the manager says what time it is, and then picks a city."""
    times = sorted((f"{utc + ahead * zones.HOUR:%H:%M}", actions.ZONES(ahead)) for ahead in posts.HOURS)
    options = [(f"{zones.city_of(zone)} · {local:%H:%M}", actions.POST_ZONE(zone)) for zone, local in cities.items()]
    return [
        ui.text(tr("### Time zone\n**1.** What time is it now where your members are? Choose the nearest.")),
        *ui.selects(tr("Choose a time"), times, name="times", chosen=actions.ZONES(hours)),
        ui.text(tr("**2.** Choose a city in their country, or near it.")),
        *ui.selects(tr("Cities"), options, name="cities"),
        ui.row([ui.button(tr("Back"), actions.SET_UP())]),
    ]


def _post_off(here: int | None) -> list[ui.Part]:
    parts: list[ui.Part] = [
        ui.text(tr("**The daily post** is off. It brings each day's deals and winners to a channel."))
    ]
    if here:
        parts.append(ui.row([ui.button(tr("Post in this channel"), actions.POST_IN(here), ui.PRIMARY)]))
    return [*parts, ui.channel_picker(tr("Choose the post's channel"), actions.POST_IN.name)]


def _post_on(post: PostStatus) -> list[ui.Part]:
    channel, trouble = post.settings.channel, _trouble(post)
    lines = [trouble] if trouble else _schedule(post)
    lines += lacks_in_words(post.lacks, channel)
    lacks_garden = post.latest and not post.latest.pictured and not post.lacks
    if lacks_garden:
        lines.append(tr("⚠️ The post has no picture of this server's garden. Grant me **Attach Files** to show it."))
    # Discord sends nothing when a manager picks the channel that is already chosen, so a button tries it again.
    retry = [ui.row([ui.button(tr("Try the post again"), actions.POST_IN(channel), ui.PRIMARY)])]
    is_channel_gone = post.latest and post.latest.problem == Trouble.CHANNEL_GONE.name
    hours = [(_hour_label(post, hour), actions.POST_AT(hour)) for hour in posts.HOURS]
    zone = tr("**Time zone** of that hour: `{zone}`", zone=post.zone)
    return [
        ui.section("\n".join(lines), ui.button(tr("Turn off"), actions.POST_OFF())),
        *(retry if (trouble or lacks_garden) and not is_channel_gone else []),
        ui.channel_picker(tr("Choose the post's channel"), actions.POST_IN.name, None if trouble else channel),
        *ui.selects(tr("Change the hour"), hours, chosen=actions.POST_AT(post.settings.hour)),
        # Note: This button changes the time zone.
        ui.section(zone, ui.button(tr("Change"), actions.ZONES(min(zones.hours_ahead(post.day_turns))))),
    ]


def _hour_label(post: PostStatus, hour: int) -> str:
    chosen, opening = f"{hour:02}:00", f"{post.day_turns:%H:%M}"
    # Note: An hour that is too late in the day, such as "23:00 (waits until 00:00)".
    return tr("{hour} (waits until {opening})", hour=chosen, opening=opening) if hour in post.late_hours else chosen


def _schedule(post: PostStatus) -> list[str]:
    channel, chosen = f"<#{post.settings.channel}>", f"{post.settings.hour:02}:00"
    is_late = post.settings.hour in post.late_hours
    hour = f"{post.day_turns:%H:%M}" if is_late else chosen
    lines = [tr("**The daily post** goes to {channel} at {hour}.", channel=channel, hour=hour)]
    if is_late:
        lines.append(
            tr("It waits for the day to turn, because {hour} would leave under six hours to play.", hour=chosen)
        )
    if post.pings_at:
        lines.append(tr("-# Today's reminders go out at {time}, your time.", time=_readers_time(post.pings_at)))
    return [*lines, tr("-# Next post: {when}, your time.", when=ui.local_time(post.next_at))]


def _trouble(post: PostStatus) -> str | None:
    latest, refusals = post.latest, post.settings.refusals
    if not (latest and latest.problem and (post.is_todays or refusals)):
        return None
    facts = {"channel": f"<#{post.settings.channel}>", "why": in_words(latest.problem)}
    if refusals >= posts.MOST_REFUSALS:
        return tr("⚠️ **The daily post** to {channel} has stopped. {why}", **facts)
    if refusals:
        return plural(
            "⚠️ **The daily post** to {channel} has failed for {count} day. {why} I try once a day, for a week.",
            "⚠️ **The daily post** to {channel} has failed for {count} days. {why} I try once a day, for a week.",
            refusals,
            **facts,
        )
    if latest.message:
        return tr("⚠️ **Today's post** in {channel} is out of date. {why} I keep trying.", **facts)
    if latest.pause:
        return tr("⚠️ **Today's post** to {channel} is late. {why} I keep trying.", **facts)
    return tr("⚠️ **Today's post** in {channel} is missing. {why}", **facts)


def _mention(mention: Mention | None) -> list[ui.Part]:
    chosen = mention.role if mention and not mention.is_deleted else None
    picker = ui.role_picker(tr("Choose a role to ping"), actions.MENTION_ROLE.name, chosen)
    if not mention:
        words = plural(
            "**Reminders:** the post pings up to {count} member who asks. It can also ping a role.",
            "**Reminders:** the post pings up to {count} members who ask. It can also ping a role.",
            reminders.MOST,
        )
        return [ui.text(words), picker]
    if mention.is_deleted:
        words = tr("⚠️ **Reminders:** the role to ping has been deleted. The post pings only members who ask.")
    else:
        words = tr("**Reminders:** the post pings <@&{role}>, and members who ask.", role=mention.role)
        if mention.is_paused:
            words += "\n" + tr("-# Nobody has played a daily here for a week, so the role rests until someone does.")
    return [ui.section(words, ui.button(tr("Stop pinging"), actions.MENTION_ROLE(None))), picker]


def _champion(champion: ChampionRole) -> ui.Part:
    if not champion.is_on:
        lines = [tr("**The champion's role** is off. I can make a role that moves to each week's winner.")]
    elif champion.role:
        lines = [tr("**The champion's role**, <@&{role}>, moves to each week's winner.", role=champion.role)]
    else:
        lines = [tr("**The champion's role** is on, but I have not made it yet.")]
    if champion.holders:
        lines.append(tr("It is now held by {names}.", names=_names(champion.holders)))
    if gone := champion.departed:
        # Note: {names} lists the champions, and {count} is how many they are.
        lines.append(
            plural(
                "{names} won last week, but has left the server.",
                "{names} won last week, but have left the server.",
                len(gone),
                names=_names(gone),
            )
        )
    if champion.failure:
        lines.append(
            tr("⚠️ I cannot give it or take it back. {why} I try again every few minutes.", why=champion.failure)
        )
    elif champion.lacks_permission:
        lines.append(f"⚠️ {Trouble.NO_ROLES.value()}")
    elif champion.is_on:
        lines.append(tr("-# I make it with no permissions. You can rename it and colour it."))
    label = tr("Stop awarding") if champion.is_on else tr("Turn on")
    return ui.section("\n".join(lines), ui.button(label, actions.AWARD_ROLE(not champion.is_on)))


def _public_boards(named: dict[int, bool]) -> list[ui.Part]:
    existing = [channel for channel in named if named[channel]]
    picker = ui.channels_picker(
        tr("Choose channels for public boards"), actions.PUBLIC_IN.name, existing, public_channels.MOST
    )
    if not named:
        return [ui.text(tr("**Boards are public** in every channel. You can keep them to a few.")), picker]
    if existing:
        channels = all_of(f"<#{channel}>" for channel in existing)
        words = tr("**Boards are public** only in {channels}. Elsewhere a game is private.", channels=channels)
    else:
        words = tr("⚠️ **Boards are private** everywhere, because the channels that you chose were deleted.")
    # Note: This button makes boards public in every channel again.
    return [ui.section(words, ui.button(tr("Allow all"), actions.PUBLIC_IN([]))), picker]


def _hidden(panel: Panel) -> str:
    names, erased = panel.hidden
    listed = [plain(name, LONGEST) if name else f"<@{player}>" for player, name in list(names.items())[:MOST_HIDDEN]]
    if more := len(names) - len(listed):
        listed.append(plural("{count} more", "{count} more", more))
    if erased:
        listed.append(plural("{count} player who erased their data", "{count} players who erased their data", erased))
    if not listed:
        return tr("**Hidden players:** none\n-# `/solitaire hide` takes a player off this server's leaderboards.")
    return tr("**Hidden players:** {names}\n-# `/solitaire unhide` brings a player back.", names=all_of(listed))


def _readers_time(moment: int) -> str:
    return f"<t:{moment}:t>"


def _names(names: list[str]) -> str:
    return all_of(plain(name, 2 * LONGEST) for name in names)
