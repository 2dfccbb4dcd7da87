"""Stand-ins for Django's gettext functions, which mark texts for translation in code that cannot import Django."""

from typing import NamedTuple


class Plural(NamedTuple):
    one: str
    many: str


def gettext_noop(message: str) -> str:
    return message


def ngettext_lazy(one: str, many: str) -> Plural:
    return Plural(one, many)
