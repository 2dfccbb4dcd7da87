"""Who sat where in a stored match, and what they are called."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.utils.translation import gettext

from games.models import Participant
from games.rules import SEATS
from games.text import told_apart

BOT_NAMES = ("Amélia", "Chico", "Rosa", "Zé")  # as in static/js/board/names.js


class Sitter(NamedTuple):
    name: str
    bot: bool


def names_in(participants: Iterable[Participant]) -> dict[Participant, str]:
    """What a match's people are called. Namesakes are numbered at the table, but not in a record or once anonymous."""
    people = {
        each: ((each.player_id, None if each.player_id else each.seat), each.name or gettext("Anonymous"))
        for each in participants
        if not each.bot
    }
    names = told_apart(people.values())
    return {each: names[named] for each, named in people.items()}


def seated_for(participants: Iterable[Participant], deal_number: int) -> list[Participant | None]:
    """By seat. An imported record may name nobody for one."""
    latest = {each.seat: each for each in participants if each.from_deal <= deal_number}
    return [latest.get(seat) for seat in SEATS]


def sitters(participants: Sequence[Participant]) -> list[Sitter]:
    """By seat, over the whole match: its people if it ever had any, and otherwise its bot."""
    names = names_in(participants)
    return [_sitter(seat, [each for each in participants if each.seat == seat], names) for seat in SEATS]


def _sitter(seat: int, participants: list[Participant], names: dict[Participant, str]) -> Sitter:
    if not participants:
        return Sitter(gettext("Seat %(number)s") % {"number": seat + 1}, bot=False)
    people = dict.fromkeys(names[each] for each in participants if not each.bot)
    return Sitter(" / ".join(people), bot=False) if people else Sitter(BOT_NAMES[seat], bot=True)
