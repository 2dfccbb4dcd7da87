"""Who sat where in a stored match, and what they are called."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.utils.translation import gettext

from games.common.text import name_key, told_apart
from games.models import Participant
from games.rules import SEATS

BOT_NAMES = ("Amélia", "Chico", "Rosa", "Zé")  # as in static/js/board/names.js


class SeatLabel(NamedTuple):
    name: str
    bot: bool


def names_in(participants: Iterable[Participant]) -> dict[Participant, str]:
    """The display name of each person in a match. People with the same name are numbered."""
    people = {
        each: ((each.player_id, None if each.player_id else each.seat), each.name or gettext("Anonymous"))
        for each in participants
        if not each.bot
    }
    names = told_apart(people.values())
    return {each: names[named] for each, named in people.items()}


def seated_for(participants: Iterable[Participant], deal_number: int) -> list[Participant | None]:
    """The participant in each seat during a deal. None where an imported record names nobody."""
    latest = {each.seat: each for each in participants if each.from_deal <= deal_number}
    return [latest.get(seat) for seat in SEATS]


def seat_of(participants: Iterable[Participant], player_id: int, deal_number: int) -> int | None:
    seated = seated_for(participants, deal_number)
    return next((each.seat for each in seated if each and each.player_id == player_id), None)


def names_for(participants: Sequence[Participant], deal_number: int) -> list[str]:
    """The name of each seat's player during a deal."""
    seated, names = seated_for(participants, deal_number), names_in(participants)
    called = [_label(seat, [each] if each else [], names) for seat, each in enumerate(seated)]
    return with_bots([None if each.bot else each.name for each in called])


def with_bots(people: Sequence[str | None]) -> list[str]:
    """Give bots' names to the seats with no person. A bot that shares a person's name is marked."""
    taken = {name_key(name) for name in people if name}
    bots = [f"{name} 🤖" if name_key(name) in taken else name for name in BOT_NAMES]
    return [name or bot for name, bot in zip(people, bots, strict=True)]


def seat_labels(participants: Sequence[Participant]) -> list[SeatLabel]:
    """One label for each seat over the whole match: the people who sat there, or else its bot."""
    names = names_in(participants)
    return [_label(seat, [each for each in participants if each.seat == seat], names) for seat in SEATS]


def _label(seat: int, participants: list[Participant], names: dict[Participant, str]) -> SeatLabel:
    if not participants:
        return SeatLabel(gettext("Seat %(number)s") % {"number": seat + 1}, bot=False)
    people = dict.fromkeys(names[each] for each in participants if not each.bot)
    return SeatLabel(" / ".join(people), bot=False) if people else SeatLabel(BOT_NAMES[seat], bot=True)
