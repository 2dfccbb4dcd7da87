"""A replay as a match record."""

from datetime import date

from django.utils import timezone

from games import rules
from games.models import Deal, Match
from games.records import Record
from games.rules import SEATS, Card

from .reading import Replay, proof_of
from .sitters import BOT_NAMES, seated_for


def record_of(replay: Replay) -> Record:
    deals = zip(replay.deals, replay.played.deals, strict=True)
    return Record(
        replay.played,
        tuple(_name(replay, seat) for seat in SEATS),
        date_of(replay.match),
        tuple(map(proof_of, replay.deals)),
        tuple(_bot_cards(replay, stored, deal) for stored, deal in deals),
    )


def date_of(match: Match) -> date | None:
    if match.origin == Match.Origin.IMPORTED:
        return match.played_on
    return timezone.localdate(match.ended_at) if match.ended_at else None


def file_name(match: Match) -> str:
    """The download's name. It contains no text that a player typed."""
    return "-".join(str(part) for part in ("sueca", date_of(match), match.replay_id) if part) + ".sueca"


def _name(replay: Replay, seat: int) -> str | None:
    sat = [each for each in replay.participants if each.seat == seat]
    if sat and all(each.bot for each in sat):
        return f"{BOT_NAMES[seat]} (bot)"
    return " / ".join(dict.fromkeys(each.name for each in sat if each.name)) or None


def _bot_cards(replay: Replay, stored: Deal, deal: rules.Deal) -> frozenset[Card]:
    """The cards that bots played for people. A record has one name per seat, so a bot that took over counts too."""
    human_seats = {each.seat for each in replay.participants if not each.bot}
    stand_ins = [each.seat for each in seated_for(replay.participants, stored.number) if each and each.bot]
    return frozenset(stored.by_bot.split()).union(*(deal.hands[seat] for seat in stand_ins if seat in human_seats))
