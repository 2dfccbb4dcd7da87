"""The Date tag, in any form that names one day."""

import datetime
import re
from contextlib import suppress

from . import messages
from .errors import UnreadableRecordError
from .lines import plain
from .tags import Tag

_MONTH_NAMES = (
    "JANUARY FEBRUARY MARCH APRIL MAY JUNE JULY AUGUST SEPTEMBER OCTOBER NOVEMBER DECEMBER",
    "JANEIRO FEVEREIRO MARÇO ABRIL MAIO JUNHO JULHO AGOSTO SETEMBRO OUTUBRO NOVEMBRO DEZEMBRO",
)
_MONTHS = {
    spelling: month
    for names in _MONTH_NAMES
    for month, name in enumerate(names.split(), 1)
    for spelling in (name, name[:3], name[:4])
}
_TIME = re.compile(r"[T ]\d\d?[:H]\d\d.*")
_COMPACT = re.compile(r"^(\d{4})(\d\d)(\d\d)$")


def read_date(tag: Tag) -> datetime.date | None:
    """None if the tag is blank or says ``????-??-??``.

    >>> read_date(Tag("Date", "5 de março de 2026", line=2))
    datetime.date(2026, 3, 5)
    """
    text = _COMPACT.sub(r"\1-\2-\3", _TIME.sub("", plain(tag.value)))
    if not re.search(r"\w", text):
        return None
    days = set()
    for year, month, day in _readings(text):
        with suppress(ValueError):
            days.add(datetime.date(int(year if len(year) == 4 else "20" + year), int(month), int(day)))
    if not days:
        raise UnreadableRecordError(messages.BAD_DATE, tag.line, text=tag.value)
    if len(days) > 1:
        one, other = str(min(days)), str(max(days))
        raise UnreadableRecordError(messages.AMBIGUOUS_DATE, tag.line, text=tag.value, one=one, other=other)
    return days.pop()


def _readings(text: str) -> list[tuple[str, str, str]]:
    """Each year, month and day that the text could mean."""
    numbers = re.findall("[0-9]+", text)
    months = [str(_MONTHS[word]) for word in re.findall(r"[^\W\d]+", text) if word in _MONTHS]
    if len(numbers) + len(months) != 3 or len(months) > 1 or any(len(number) > 4 for number in numbers):
        return []
    if len(numbers[0]) == 4:
        return [(numbers[0], (months or numbers[1:])[0], numbers[-1])]
    if len(numbers[-1]) not in (2, 4):
        return []
    if months:
        return [(numbers[1], months[0], numbers[0])]
    return [(numbers[2], numbers[1], numbers[0]), (numbers[2], numbers[0], numbers[1])]
