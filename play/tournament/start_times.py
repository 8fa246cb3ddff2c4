"""Reading a tournament's start as people say it, such as "Friday 19:00"."""

import re
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from engine.days import DAY
from engine.errors import Refusal, Unreadable
from engine.pasted import any_of, synonyms
from language import ENGLISH, Phrase, current, per_language, plural, tr, tr_as
from play.answers import check_length
from play.daily.days import days_into_english, read_day, tidied_with_colons

MOST_DAYS_AHEAD = 30
_CLOCK = re.compile(
    r"""(?<![\d/.:+-])(?P<hour>\d\d?)
    (?: (?:[:.h](?P<minute>\d\d)(?::00)?)? \ ?(?P<half>[ap])\.?m\b\.?
      | [:h](?P<minutes>\d\d)(?::00)?(?!\d) (?:\ ?(?:h|oclock)\b)?
      | (?:\.(?P<dotted>\d\d))? \ ?(?:h|oclock)\b )""",
    re.VERBOSE,
)
# These are tried only if the text has no clearer time, since "5.03" and "5" could also be days.
_LOOSE_CLOCKS = (
    re.compile(r"(?:^|(?<= ))(?P<hour>\d\d?)\.(?P<minutes>[0-5][05])$"),
    re.compile(
        r"(?:^|(?<=day )|(?<=tomorrow )|(?<=tonight )|(?<=\bat ))(?P<hour>\d\d?)"
        r"(?=(?: in)? (?:morning|evening|night)$|$)"
    ),
)
# In these languages "19 hours" is a time of day, and only "in 19 hours" is a wait.
_HOURS_TELL_THE_TIME = "es", "fr", "pt"
_UNITS = {"minutes": timedelta(minutes=1), "hours": timedelta(hours=1), "days": DAY, "weeks": 7 * DAY}
_ZONE = re.compile(r"(?<![a-z])(?!last)(?:utc|gmt|[a-z]{1,2}[sd]t|[cew]et|[ecmp]t)\b(?: ?[+-] ?[\d:]+)?|[+][\d:]+")
# Note: Write the examples so that they can be typed: with a weekday, and with your "typed as a start" words.
_UNREADABLE = Phrase("I cannot read that as a start. Try `Friday 19:00`, `tomorrow 8:30 pm` or `in 2 hours`.")
_WHICH_HALF = Phrase("That could be in the morning or the evening. Write `{early}` or `{late}`.")
_MIDNIGHT = Phrase("Midnight could be the start or the end of that day. Write `00:00` or `23:59`.")
_HOUR_WANTED = Phrase("That names no time of day. Add one, such as `19:00`.")


def read_start(typed: str, now: float, zone: ZoneInfo) -> float | None:
    """Returns the next moment that fits the text, by the clocks of that zone, or None for "now"."""
    check_length(typed)
    if pasted := re.fullmatch(r"<t:(\d{1,11})(?::[a-zA-Z])?>", typed.strip()):
        return check_start(int(pasted[1]), now)
    text = _into_english(typed)
    if text in ("", "now"):
        return None
    if (wait := _read_wait(text)) is not None:
        return check_start(now + wait.total_seconds(), now)
    local = datetime.fromtimestamp(now, zone)
    clock, rest = _split_off_clock(_ZONE.sub("", text).replace("()", "").strip())
    day = _read_day(rest, local, clock)
    if clock is None:
        raise Refusal(_HOUR_WANTED())
    start = datetime.combine(day, clock, zone)
    if not _zone_names(start).issuperset(_ZONE.findall(text)):
        raise Refusal(
            tr("Leave the time zone out: I read the start in this server's, which is `{zone}`.", zone=str(zone))
        )
    return check_start(_moment(start), now)


def check_start(start: float, now: float) -> float:
    if start < now:
        raise Refusal(tr("That start is in the past. Give a later one, or leave it out to start now."))
    # The extra hours let the last day be named at any time of day.
    if start >= now + (MOST_DAYS_AHEAD + 1) * DAY.total_seconds():
        raise Refusal(
            plural(
                "That start is too far off: it can be up to {count} day ahead.",
                "That start is too far off: it can be up to {count} days ahead.",
                MOST_DAYS_AHEAD,
            )
        )
    return start


def _read_wait(text: str) -> timedelta | None:
    if found := re.fullmatch(r"in (\d{1,6}) ?(?:h|hours|oclock) ?(?:(\d\d?) ?(?:minutes)?)?", text):
        return timedelta(hours=int(found[1]), minutes=int(found[2] or 0))
    if current().locale.language in _HOURS_TELL_THE_TIME and re.fullmatch(r"\d+ ?hours", text):
        return None
    # Polish says "in an hour" with no word for "an".
    if found := re.fullmatch(rf"(?:(?:in )?(?:(\d{{1,6}})|an?)|in) ?({'|'.join(_UNITS)})", text):
        return int(found[1] or 1) * _UNITS[found[2]]
    return None


def _split_off_clock(text: str) -> tuple[time | None, str]:
    """Returns the time of day that the text names, if any, and the rest of the text."""
    if "midnight" in text:
        raise Refusal(_MIDNIGHT())
    text = text.replace("noon", "12:00")
    if not re.search(r"\bin \S+ hours", text):
        text = text.replace("hours", "oclock")  # French "à 19 heures" is a time of day.
    text = re.sub(r"(?<=\d) ?(?:h|oclock) (?=[0-5]\d$)", ":", text)  # So is "19 h 30".
    if not (found := next(filter(None, (pattern.search(text) for pattern in (_CLOCK, *_LOOSE_CLOCKS))), None)):
        return None, text
    parts, rest = found.groupdict(), f"{text[: found.start()]} {text[found.end() :]}"
    written = parts.get("minute") or parts.get("minutes") or parts.get("dotted")
    hour, minute = int(parts["hour"]), int(written or 0)
    half = parts.get("half") or ("p" if re.search("night|evening", rest) else "a" if "morning" in rest else None)
    if hour > 23 or minute > 59 or (parts.get("half") == "a" and hour > 12):
        raise Refusal(tr("There is no such time of day. Write one from `00:00` to `23:59`."))
    if hour == 12 and "night" in rest:
        raise Refusal(_MIDNIGHT())
    if half and hour <= 12:
        hour = hour % 12 + 12 * (half == "p")
    elif 0 < hour < (10 if written else 12) and not parts["hour"].startswith("0") and current() == ENGLISH:
        early, late = f"{hour:02}:{minute:02}", f"{hour + 12}:{minute:02}"
        raise Refusal(_WHICH_HALF(early=early, late=late))
    return time(hour, minute), rest


def _read_day(text: str, local: datetime, clock: time | None) -> date:
    """A weekday, or no day at all, means the next one on which that time is still to come."""
    text, is_next = re.subn(r"\bnext\b", "", text.replace("tonight", "today"))
    text = re.sub(r"\b(?:at|in|morning|evening|night)\b|,", " ", text).strip()
    today, has_passed = local.date(), clock is not None and clock < local.time()
    if not text and clock is not None and not is_next:
        return today + DAY * has_passed
    is_weekday = re.fullmatch(r"[a-z]+day", text) and text not in ("today", "yesterday")
    try:
        if re.search(r"\w", text):
            first = today + DAY * bool(is_weekday and (has_passed or is_next))
            return read_day(text, first, coming_by=today + MOST_DAYS_AHEAD * DAY)
    except Unreadable:
        pass
    raise Refusal(_UNREADABLE())


def _zone_names(local: datetime) -> set[str]:
    """Returns what people call the time that those clocks show on that day."""
    return {f"{local:%Z}".lower(), *(() if local.utcoffset() else ("utc", "gmt"))}


def _moment(local: datetime) -> float:
    """Refuses a time that the clocks skip or repeat when they change."""
    if local.utcoffset() == local.replace(fold=1).utcoffset():
        return local.timestamp()
    if local.astimezone(UTC).astimezone(local.tzinfo).time() == local.time():
        raise Refusal(tr("That time comes twice on that day, because the clocks go back. Choose another."))
    raise Refusal(tr("That time is skipped on that day, because the clocks go forward. Choose another."))


def _into_english(typed: str) -> str:
    english = _english_words()
    text = re.sub(any_of(english), lambda word: english[word[0]], tidied_with_colons(typed))
    return " ".join(days_into_english(re.sub(r"(?<=\d)t(?=\d\d:)", " ", text)).split()).strip(".!")


@per_language()
def _english_words() -> dict[str, str]:
    """Maps each word for a time, in English and in the reader's language, to the one that is read."""
    lists = {
        # Note: Each entry lists, with commas, what a player may type for it. These are skipped, as in "this Friday".
        "": ("on, this", tr_as("typed as a start", "on, this")),
        "now": ("right now", tr_as("typed as a start", "now")),
        # Note: As in "at 19:00".
        "at": ("@", tr_as("typed as a start", "at")),
        # Note: As in "in 2 hours".
        "in": ("", tr_as("typed as a start", "in")),
        # Note: As in "in an hour".
        "an": ("", tr_as("typed as a start", "a, an")),
        # Note: Before or after a weekday, in every gender and case.
        "next": ("", tr_as("typed as a start", "next")),
        # Note: It follows an hour, as "Uhr" does.
        "oclock": ("o'clock", tr_as("typed as a start", "o'clock")),
        "noon": ("midday, 12 noon", tr_as("typed as a start", "noon")),
        "midnight": ("", tr_as("typed as a start", "midnight")),
        "tonight": ("", tr_as("typed as a start", "tonight")),
        "evening": ("afternoon", tr_as("typed as a start", "evening, afternoon")),
        "minutes": ("minute, min, mins", tr_as("typed as a start", "minute, minutes")),
        "hours": ("hour, hr, hrs", tr_as("typed as a start", "hour, hours")),
        "days": ("day", tr_as("typed as a start", "day, days")),
        "weeks": ("week", tr_as("typed as a start", "week, weeks")),
    }
    return {word: meaning for meaning, listed in lists.items() for word in synonyms(",".join(listed))}
