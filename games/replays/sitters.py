"""Who sat where in a stored match, and what they are called."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.utils.translation import gettext

from games.models import Participant
from games.rules import SEATS

BOT_NAMES = ("Amélia", "Chico", "Rosa", "Zé")  # as in static/js/board/names.js


class Sitter(NamedTuple):
    name: str
    bot: bool


def name_of(participant: Participant) -> str:
    if participant.bot:
        return BOT_NAMES[participant.seat]
    return participant.name or gettext("Anonymous")


def seated_for(participants: Iterable[Participant], deal_number: int) -> list[Participant | None]:
    """By seat. An imported record may name nobody for one."""
    latest = {each.seat: each for each in participants if each.from_deal <= deal_number}
    return [latest.get(seat) for seat in SEATS]


def sitters(participants: Sequence[Participant]) -> list[Sitter]:
    """By seat, over the whole match: its people if it ever had any, and otherwise its bot."""
    return [_sitter(seat, [each for each in participants if each.seat == seat]) for seat in SEATS]


def _sitter(seat: int, participants: list[Participant]) -> Sitter:
    if not participants:
        return Sitter(gettext("Seat %(number)s") % {"number": seat + 1}, bot=False)
    people = dict.fromkeys(name_of(each) for each in participants if not each.bot)
    return Sitter(" / ".join(people), bot=False) if people else Sitter(BOT_NAMES[seat], bot=True)
