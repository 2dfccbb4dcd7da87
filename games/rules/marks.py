"""Marks for the sentences that go into the catalogues, where Django may not be imported."""

from typing import NamedTuple


class Plural(NamedTuple):
    one: str
    many: str


def gettext_noop(message: str) -> str:
    return message


def ngettext_lazy(one: str, many: str) -> Plural:
    return Plural(one, many)
