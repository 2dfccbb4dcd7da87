"""A day's hours, and where its deals come from."""

import secrets
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta

from games import clock
from games.bots import CLUB_VERSION
from games.clock import uptime
from games.coach.par.playouts import PAR_LEVEL, play_on
from games.common.days import CHANGE, today
from games.rules import SEATS, Card, Count, Deal, HouseRules, pair_of
from games.tables.sources import GivenPacks, Pack
from lobby.models import Day

DEALS = 8
SEAT = 0
PAIR = pair_of(SEAT)
A_DAY = timedelta(days=1)
FIELD = "day's field"  # the job that updates a day's field


def start_of(day: date) -> datetime:
    return datetime.combine(day, time.min, UTC) + CHANGE


def closing_of(day: date) -> datetime:
    """When a day's deals stop being secret. An attempt begun on its day may be finished on the next."""
    return start_of(day + 2 * A_DAY)


def latest_closed() -> date:
    """The latest day whose `closing_of` has passed."""
    return (uptime.cutoff(2 * A_DAY) - CHANGE).date()


def monday_of(day: date) -> date:
    return day - day.weekday() * A_DAY


def rules_of(day: Day) -> HouseRules:
    return HouseRules(deals=len(day.secrets), count=Count.POINTS)


def packs_of(day: Day) -> GivenPacks:
    return GivenPacks(
        tuple(map(Pack.from_secret, day.secrets)), day.first_dealer, closing_of(day.date), day.club_version
    )


def deals_of(day: Day) -> list[Deal]:
    packs = packs_of(day)
    return [packs.deal(number)[0] for number in range(1, len(packs.packs) + 1)]


def ensure_day(when: date) -> Day:
    """Create the day if needed, with random packs that nobody can predict. Call it outside a transaction."""
    if day := Day.objects.filter(date=when).first():
        return day
    drawn = {
        "secrets": [secrets.token_hex(32) for _ in range(DEALS)],
        "first_dealer": secrets.choice(SEATS),
        "club_version": CLUB_VERSION,
    }
    draft = Day(date=when, **drawn)
    par = [play_on(deal, (PAR_LEVEL,) * 4, rules_of(draft), CLUB_VERSION).points[PAIR] for deal in deals_of(draft)]
    day, _ = Day.objects.get_or_create(date=when, defaults={**drawn, "par": par})
    clock.wake(FIELD, when.isoformat())
    return day


def keep_days_coming() -> None:
    """Create each new day, once anyone has asked for one. After a break, also the last seven."""
    first, now = Day.objects.order_by("date").values_list("date", flat=True).first(), today()
    for ago in range(min((now - first).days, 7) if first else 0):
        ensure_day(now - ago * A_DAY)


def secret_until(deals: Iterable[Deal]) -> datetime | None:
    """Until when these deals must stay secret because an open day has one of them, in any seating."""
    hands = set(map(_hands_of, deals))
    for day in Day.objects.filter(date__gte=today() - A_DAY).defer("field").order_by("-date"):
        if not hands.isdisjoint(map(_hands_of, deals_of(day))):
            return closing_of(day.date)
    return None


def _hands_of(deal: Deal) -> frozenset[frozenset[Card]]:
    return frozenset(map(frozenset, deal.hands))
