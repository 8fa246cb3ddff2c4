"""What must hold after every step."""

import re
from collections import Counter, defaultdict
from datetime import date, timedelta
from itertools import product

from data.erasing import mark
from tests.language.pseudo import english_in
from tests.seams.sights import IN_ENGLISH, NAME, PEOPLE, SERVERS, names_in
from tests.seams.stage import MODERATOR

REDRAWN_CARDS = 20  # docs/privacy.md promises the latest of these
_A_CITY = re.compile(r" · \d\d:\d\dь*$")  # Time zones keep their English names.


async def check(walk, step):
    boards = {place: await walk.leaderboard(place, "yesterday") for place in _boards_to_read(walk, step)}
    no_hidden_erased_or_foreign_name_is_shown(walk, step, list(boards.values()))
    no_secret_deal_or_line_is_shown(walk, step)
    each_has_one_ranked_attempt(walk, step)
    closed_days_do_not_change(walk, step, boards)
    an_old_button_acts_on_no_other_game(walk, step)
    a_week_counts_its_best_five_days(walk)
    a_daily_gives_away_no_move_while_it_is_open(walk, step)
    the_costliest_move_points_at_nobody(walk, step)
    each_message_is_wholly_in_its_readers_language(walk, step)
    a_day_has_one_post_and_pings_once(walk)
    last_weeks_champions_alone_hold_the_role(walk, step)
    a_restore_keeps_erasures_and_hides(walk, step)
    a_servers_streak_loses_no_day(walk, step)


def no_hidden_erased_or_foreign_name_is_shown(walk, step, boards):
    memory = walk.memory
    for sight in step.sights + boards:
        for name in sight.names:
            if name.person != step.may_name or not sight.viewer:
                objection = memory.objection_to(name, sight.place, to_a_manager=sight.is_panel)
                assert not objection, f"the {objection} name {name} is written in {sight.place}: {sight.text}"
                assert not memory.is_outdated(name), f"the old name {name} is back: {sight.text}"
        for user in [] if sight.is_panel else re.findall(r"<@(\d+)>", sight.text):
            who = walk.stage.people[int(user)], sight.place
            assert who in memory.told and who not in memory.hidden, f"{who} is mentioned: {sight.text}"
    for sight in _kept_up_to_date(walk, step):
        for name in sight.names:
            objection = memory.objection_to(name, sight.place)
            assert not objection, f"the {objection} name {name} stays on {sight.message.id}: {sight.text}"


def _kept_up_to_date(walk, step):
    """Shared boards in play and cards at once, and posts and posted leaderboards of any age after the chores."""
    public = [sight for sight in walk.screens.values() if not sight.viewer and not sight.is_lost_by_a_restore]
    shared = {sight.game.id: sight for sight in public if sight.game and sight.game.kind == "shared"}
    in_play = [sight for id, sight in shared.items() if id in walk.ledger.games and not walk.ledger.games[id].outcome]
    latest_matches = sorted(walk.ledger.matches)[-REDRAWN_CARDS:]
    cards = [sight for sight in public if sight.match and sight.match.id in latest_matches]
    announcements = [sight for sight in public if sight.is_announcement]
    cards = [sight for sight in cards if not sight.is_announcement]
    if not step.is_after_chores:
        return in_play + cards
    posted = [sight for sight in public if sight.is_post or sight.message.id in walk.posted_boards]
    return in_play + cards + posted + announcements


def no_secret_deal_or_line_is_shown(walk, step):
    for sight in step.sights:
        if sight.game and sight.game.kind == "puzzle":
            assert sight.viewer and f"Deal {sight.game.deal}" not in sight.text, f"a puzzle is given away: {sight.text}"
    for deal, secret in walk.secrets.items():
        assert int(deal) not in walk.stage.lines_given, f"a replay or review of an open {secret.kind} is shown"
        for sight in step.sights:
            assert deal not in sight.text, f"the number of an open {secret.kind} is shown: {sight.text}"
            if sight.game and sight.game.deal == deal:
                owner = walk.stage.people[sight.game.player]
                assert sight.viewer == owner, f"{owner}'s board in an open {secret.kind} is shown: {sight.text}"


def each_has_one_ranked_attempt(walk, step):
    for game in walk.ledger.games.values():
        if game.id not in step.before.games and not step.is_restore:
            at = [game.deal] if game.deal in walk.secrets else []
            at += [(game.rules, game.day)] if game.day else []
            for what in at:
                first = walk.memory.attempts.setdefault((game.player, what), game.id)
                assert first == game.id, f"a second attempt at {what}: {game}"
    ranked = [(result.day, result.server, result.player, result.rules) for result in walk.ledger.results]
    assert len(set(ranked)) == len(ranked), "a player is ranked twice"
    for sight in step.sights:
        if sight.match:
            placed = [name.person for name in names_in(" ".join(re.findall(r"[🥇🥈🥉`] \w+", sight.text)))]
            assert len(set(placed)) == len(placed), f"a player is placed twice: {sight.text}"


def _boards_to_read(walk, step):
    """Yesterday's, after any step that stored something or came from a moderator."""
    yesterday = str(date.fromisoformat(walk.today) - timedelta(days=1))
    is_due = walk.ledger.results != step.before.results or step.may_name or step.is_after_chores
    closed = walk.closing_boards
    return [place for place in SERVERS if is_due and place in closed and closed[place][0] == yesterday]


def closed_days_do_not_change(walk, step, boards):
    """But for the players who are taken off them."""
    if not step.is_restore:
        for result in walk.ledger.results ^ step.before.results:
            is_erased = step.control == f"forget:{result.player}" and result in step.before.results
            assert result.day >= walk.today or is_erased, f"a closed day has changed: {result}"
    for place, board in boards.items():
        _, at_close, hidden_then = walk.closing_boards[place]
        expected = [row for name, row in _rows(at_close) if not walk.memory.objection_to(name, place)]
        found = [row for name, row in _rows(board) if (name.person, place) not in hidden_then]
        assert found == expected, f"a closed day's leaderboard was\n{at_close.text}\nand is\n{board.text}"
        walk.reached["a closed leaderboard with winners"] += bool(found)


def _rows(board):
    lines = [line for line in board.text.splitlines() if names_in(line)]
    return [(name, (name.person, line.partition(str(name))[2])) for line in lines for name in names_in(line)]


def an_old_button_acts_on_no_other_game(walk, step):
    if not step.tapped or step.control.startswith("forget:"):
        return
    shown, card = step.tapped.game, step.tapped.match
    for sight in step.sights:
        if shown and sight.game and sight.game.id == shown.id:
            assert sight.game.started_at == shown.started_at, f"it showed {sight.game}, not {shown}"
        if card and sight.match and sight.match.id == card.id:
            assert sight.match.opened_at == card.opened_at, f"it showed {sight.match}, not {card}"
    for was in step.before.games.values():
        is_left_for_another = step.control.startswith(("puzzle:", "next-puzzle:", "drop:")) and was.kind == "puzzle"
        if walk.ledger.games.get(was.id) != was and not (
            is_left_for_another and walk.stage.people[was.player] == step.by[0]
        ):
            assert shown and (shown.id, shown.started_at) == (was.id, was.started_at), f"it changed {was}, not {shown}"
            needs_position = step.control.startswith(("play:", "restart:", "give-up:", "skip:", "undo!:", "rewind:"))
            assert not needs_position or shown.steps == was.steps, f"it acted in a position that it did not show: {was}"
    for was in step.before.matches.values():
        now = walk.ledger.matches.get(was.id)
        if (not now or now.entrants != was.entrants) and not step.control.startswith(
            ("rematch:", "race-again:", "new-race:", f"play-round:{was.id}:")
        ):
            assert card and (card.id, card.opened_at) == (was.id, was.opened_at), f"it changed {was}, not {card}"


def a_week_counts_its_best_five_days(walk):
    """A day's best win gives its points. Its second-best breaks a tie, and then the undos in those two."""
    wins, weeks = defaultdict(list), defaultdict(list)
    for result in walk.ledger.results:
        points = 3 if result.assisted else max(5, (50 * result.par + result.cost) // (2 * result.cost))
        wins[result.server, result.player, result.day].append((points, -result.undos))
    for (server, player, day), won in wins.items():
        (best, undos), (second, more_undos) = [*sorted(won, reverse=True), (0, 0)][:2]
        weeks[server, player, f"{date.fromisoformat(day):%G-W%V}"].append((best, second, undos + more_undos))
    totals = {week: tuple(map(sum, zip(*sorted(days)[-5:], strict=True))) for week, days in weeks.items()}
    assert walk.ledger.weeks == totals


def a_daily_gives_away_no_move_while_it_is_open(walk, step):
    for sight in step.sights:
        if sight.is_post and re.search("costliest|moves over par", sight.text):
            assert "This day has closed" in sight.text, f"an open day's post looks back: {sight.text}"
        if sight.is_share:
            assert not re.search("[♣♠♥♦]| of (clubs|spades|hearts|diamonds)", sight.text), f"a share: {sight.text}"


def the_costliest_move_points_at_nobody(walk, step):
    for sight in step.sights:
        if sight.is_post and "costliest" in sight.text:
            place, day = walk.posts[sight.message.id]
            server = walk.stage.servers[place].id
            winners = Counter(one.rules for one in walk.ledger.results if (one.server, one.day) == (server, day))
            assert max(winners.values(), default=0) >= 3, f"too few won for a move to be named: {sight.text}"
            walk.reached["a post with the costliest move"] += 1


def each_message_is_wholly_in_its_readers_language(walk, step):
    for sight in step.sights:
        if _whose(walk, sight) in IN_ENGLISH:
            assert sight.as_written == sight.text, f"another's language has crept in: {sight.as_written}"
        else:
            words = [word for word in sight.words if not _A_CITY.search(word)]
            left = english_in("\n".join(words), NAME.pattern)
            assert not left, f"English is left, {left}: {sight.words}"


def a_day_has_one_post_and_pings_once(walk):
    shown = [when for message, when in walk.posts.items() if message in walk.screens]
    assert len(set(shown)) == len(shown), f"a day has two posts: {shown}"
    assert max(walk.pings.values(), default=0) <= 1, f"a day has pinged twice: {walk.pings}"


def last_weeks_champions_alone_hold_the_role(walk, step):
    last_week = f"{date.fromisoformat(walk.today) - timedelta(days=7):%G-W%V}"
    for place in set(SERVERS) - {walk.stage.refuses_roles} if step.is_after_chores else []:
        roles, is_on = walk.stage.champion_roles(place), place in walk.memory.awarding
        assert is_on <= len(roles) <= 1, f"{place} has {len(roles)} champion's roles"
        points = {
            walk.stage.people[player]: total
            for (server, player, week), total in walk.ledger.weeks.items()
            if (server, week) == (walk.stage.servers[place].id, last_week)
            and (walk.stage.people[player], place) not in walk.memory.hidden
        }
        best = {person for person, total in points.items() if is_on and total == max(points.values())}
        holders = set().union(*roles.values())
        assert holders == best, f"{holders} hold {place}'s role, and {best} won"
        walk.reached["a champion with the role"] += bool(holders)


def a_restore_keeps_erasures_and_hides(walk, step):
    if step.is_restore:
        back = {walk.stage.people.get(game.player) for game in walk.ledger.games.values()} & walk.erased_since_backup
        assert not back, f"the games of {back} are back"
        for person, place in product(PEOPLE, SERVERS):
            ids = walk.stage.servers[place].id, walk.stage.players[person, place].id
            is_hidden = ids in walk.ledger.hidden or mark(walk.ledger.hash_key, *ids) in walk.ledger.hidden
            assert is_hidden == ((person, place) in walk.memory.hidden), f"{person}'s hide in {place} is undone"


def a_servers_streak_loses_no_day(walk, step):
    """A post may count more days than the model, since a hidden winner may have been shown again in time."""
    for sight in step.sights:
        if sight.is_post and not step.is_restore:
            place, day = walk.posts[sight.message.id]
            won = [
                (place, str(date.fromisoformat(day) - timedelta(days=back))) in walk.memory.won_days
                for back in range(1, 999)
            ]
            days, said = won.index(False), re.search(r"Server streak: (\d+)", sight.text)
            assert int(said[1] if said else 0) >= days, f"a streak of {days} days has shrunk: {sight.text}"
            walk.reached["a post with a streak"] += days > 0


def _whose(walk, sight):
    """The person whose language it has, or the server. A moderator has each server's."""
    is_ones_own = sight.game.kind != "shared" if sight.game else '.gif"' in sight.text
    if sight.viewer or (is_ones_own and not sight.is_post):
        person = sight.viewer or walk.stage.people[int(sight.message.interaction_metadata["user"]["id"])]
        return person if person != MODERATOR else sight.place
    return sight.place
