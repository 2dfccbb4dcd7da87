"""Days and times as people type them in Portugal and Brazil: the day comes before the month."""

import re
from contextlib import suppress
from datetime import date, time, timedelta

from games.common.text import plain
from games.rules.marks import gettext_noop as _
from lobby.tournaments.engine.errors import TournamentError, Where
from lobby.tournaments.engine.schedule import POSTPONED, YEARS
from lobby.tournaments.engine.state import When

_MONTHS = "jan fev|feb mar abr|apr mai|may jun jul ago|aug set|sep out|oct nov dez|dec"
_WEEKDAY = re.compile(
    r"\(?\b(?:(?:seg|ter|qua|qui|sex|sab|dom|mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?(?:[ -]feira)?"
    r"|[2-6]\.?a[ -]?f(?:eira)?\b\.?|dia)\)?"
)
_ISO = re.compile(r"(\d{4})[-/](\d\d?)[-/](\d\d?)")
_DAY = re.compile(
    r"(\d\d?)(?:\.?o|st|nd|rd|th)?(?: de |[ /.-]+)(\d\d?|[a-z]{3,9})\.?(?:(?: de |[ /.,-]+)(\d{4}|\d\d))?"
)
_TIME = (
    r"(\d\d?)(?:(?:[:.,]| ?h ?:?)(\d\d))?(?::\d\d(?:\.\d+)?)? ?(?:h|hs|hrs?|horas?|m|min)?\.?"
    r" ?(am|pm|da noite|da tarde|da manha)?"
)
_TIME_AT_END = re.compile(rf"(?:^|[ ,t-]+)(?:(?:as|at|pelas) (?=\d)|(?=\d\d?(?::| ?h| ?[ap]m))){_TIME}$")
_POSTPONED = re.compile(r"adiad[oa]|postponed")
_NOT_SET = {"", "-", "?", "a definir", "por definir", "a marcar", "a combinar", "tbd"}
_SPREADSHEET_DAY_0 = date(1899, 12, 30)
_MOST_SKIPPED = 366


def read_when(day: str, at_time: str, place: str, near: date, at: Where | None = None) -> When:
    """A day with no year is the one nearest to `near`. A time may also follow the day.

    >>> read_when("3ª feira, 2 de fevereiro às 21h30", "", "Café", date(2026, 12, 1))
    When(day=datetime.date(2027, 2, 2), time=datetime.time(21, 30), place='Café', postponed=False)
    """
    text, moment = plain(day[:60]), read_time(at_time, at)
    if _POSTPONED.match(text):
        text = re.sub(r"^\w+( para| to)?:? ?", "", text)
        if not text:
            return POSTPONED
    if found := _TIME_AT_END.search(text):
        text, own = text[: found.start()], read_time(found[0].lstrip(" ,t-"), at)
        moment = moment or (None if own == time() else own)  # a spreadsheet's date has 00:00:00
    return When(None if text in _NOT_SET else read_day(text, near, at, day), moment, place)


def read_day(text: str, near: date, at: Where | None = None, written: str = "") -> date:
    bare, days = _WEEKDAY.sub("", plain(text)).strip(" ,.-"), []
    with suppress(ValueError):
        if found := _ISO.fullmatch(bare):
            days = [date(*map(int, found.groups()))]
        elif re.fullmatch(r"\d{5}(?:[.,]0*)?", bare):
            days = [_SPREADSHEET_DAY_0 + timedelta(int(bare[:5]))]
        elif found := _DAY.fullmatch(bare):
            days = _days_of(int(found[1]), _month_of(found[2]), found[3], near)
    if not days or (day := min(days, key=lambda day: abs(day - near))).year not in YEARS:
        cause = _("“%(text)s” is not a day. Write it as 31/01/2027.")
        raise TournamentError(cause, at=at, text=(written or text)[:30])
    return day


def read_time(text: str, at: Where | None = None) -> time | None:
    if (bare := re.sub(r"^(?:as|at|pelas) ", "", plain(text[:40]))) in _NOT_SET:
        return None
    if re.fullmatch(r"0[.,]\d+", bare):  # a spreadsheet's fraction of a day
        return time(*divmod(round(float(bare.replace(",", ".")) * 24 * 60) % (24 * 60), 60))
    bare = re.sub(r"^(\d\d?[.,]\d)$", r"\g<1>0", bare)  # 21.30, which a spreadsheet took for a number
    if (found := re.fullmatch(_TIME, bare)) and (moment := _time_of(found)):
        return moment
    raise TournamentError(_("“%(text)s” is not a time. Write it as 21:30."), at=at, text=text[:30])


def read_days(text: str, start: date) -> tuple[date, ...]:
    """Days and spans of days, such as "9/2, 26/3 a 4/4", in the year from `start`."""
    days, near = set[date](), start + timedelta(170)
    parts = re.split(r"[,;]| e | and |(?<=\d) (?=\d\d?/)", re.sub(r"\([^()]*\)", "", plain(text)))
    begin: date | None = None
    for part in filter(None, (part.strip() for part in reversed(parts))):
        span = r" (?:a|ate|to|-) | ?– ?" + ("|-" if "/" in part else "")
        first, *last = re.split(span, re.sub(r"^(?:de|from) ", "", part), maxsplit=1)
        written = last[0] if last else first
        # In "19 e 26 de março", a day has the month of the next one, which is why the parts are read backwards.
        end = read_day(f"{written}/{begin:%m/%Y}" if begin and written.isdecimal() else written, near, written=written)
        begin = read_day(f"{first}/{end.month}" if first.isdecimal() else first, end)
        if not 0 <= (end - begin).days < _MOST_SKIPPED - len(days):
            raise TournamentError(_("“%(text)s” is not a day. Write it as 31/01/2027."), text=part[:30])
        days.update(begin + timedelta(number) for number in range((end - begin).days + 1))
    return tuple(sorted(days))


def days_as_text(days: tuple[date, ...]) -> str:
    """
    >>> days_as_text(read_days("9/2 e 26 a 28 de março", date(2027, 2, 2)))
    '09/02/2027, 26/03/2027 – 28/03/2027'
    """
    firsts, lasts = ([day for day in days if day + timedelta(step) not in days] for step in (-1, 1))
    spans = (dict.fromkeys(span) for span in zip(firsts, lasts, strict=True))
    return ", ".join(" – ".join(f"{day:%d/%m/%Y}" for day in span) for span in spans)


def _month_of(text: str) -> int:
    if text.isdecimal():
        return int(text)
    return next((number for number, names in enumerate(_MONTHS.split(), 1) if re.match(names, text)), 0)


def _days_of(day: int, month: int, year: str | None, near: date) -> list[date]:
    days = []
    for each in [int(year) + 2000 * (len(year) == 2)] if year else range(near.year - 1, near.year + 2):
        with suppress(ValueError):  # such as 29 February
            days.append(date(each, month, day))
    return days


def _time_of(found: re.Match[str]) -> time | None:
    hour, minute = int(found[1]), int(found[2] or 0)
    hour += 12 if found[3] in ("pm", "da noite", "da tarde") and hour < 12 else 0
    return time(hour, minute) if hour < 24 and minute < 60 else None
