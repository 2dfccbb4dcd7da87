"""Who sat where in a stored match, and what they are called."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.utils.translation import gettext

from games.common.text import name_key, told_apart
from games.models import Participant
from games.rules import SEATS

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


def seat_of(participants: Iterable[Participant], player_id: int, deal_number: int) -> int | None:
    seated = seated_for(participants, deal_number)
    return next((each.seat for each in seated if each and each.player_id == player_id), None)


def names_for(participants: Sequence[Participant], deal_number: int) -> list[str]:
    """By seat, in one deal."""
    seated, names = seated_for(participants, deal_number), names_in(participants)
    called = [_sitter(seat, [each] if each else [], names) for seat, each in enumerate(seated)]
    return with_bots([None if each.bot else each.name for each in called])


def with_bots(people: Sequence[str | None]) -> list[str]:
    """Names for the seats that have none. As on the board, a bot that shares a person's name is marked."""
    taken = {name_key(name) for name in people if name}
    bots = [f"{name} 🤖" if name_key(name) in taken else name for name in BOT_NAMES]
    return [name or bot for name, bot in zip(people, bots, strict=True)]


def sitters(participants: Sequence[Participant]) -> list[Sitter]:
    """By seat, over the whole match: its people if it ever had any, and otherwise its bot."""
    names = names_in(participants)
    return [_sitter(seat, [each for each in participants if each.seat == seat], names) for seat in SEATS]


def _sitter(seat: int, participants: list[Participant], names: dict[Participant, str]) -> Sitter:
    if not participants:
        return Sitter(gettext("Seat %(number)s") % {"number": seat + 1}, bot=False)
    people = dict.fromkeys(names[each] for each in participants if not each.bot)
    return Sitter(" / ".join(people), bot=False) if people else Sitter(BOT_NAMES[seat], bot=True)
