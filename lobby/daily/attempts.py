"""An attempt at a day's deals, from its table's opening to its result."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime
from typing import Any

from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games import clock
from games.coach.par.playouts import PAR_LEVEL
from games.common.days import today
from games.common.refusals import RefusedError
from games.models import Ending, Match, Player
from games.players import limits
from games.rules import Deal
from games.tables.actions.matches import close_table
from games.tables.hooks import TablePurpose
from games.tables.opening import among_bots, open_table
from games.tables.policy import Company, MatchPolicy, Policy, Right
from games.tables.state import Person, Purpose, TableState
from games.tables.store import change_table
from lobby.models import Attempt, Day

from . import days, weeks

logger = logging.getLogger(__name__)

# No right to leave, start again or touch a bot: an attempt can only be played on.
DAILY = Policy(
    kind="daily",
    company=Company.BOTS,
    matches=MatchPolicy(gettext_lazy("Deals of the day")),
    rights=frozenset({Right.PACE}),
    par=True,
    form=True,
)
DAILY_PRACTICE = replace(DAILY, kind="daily_practice", hints=True, form=False, disposable=True)

_CLOSED_AT_ONCE = 200


class Daily(TablePurpose):
    name = "daily"
    template = "daily/table.html"

    def title(self, table: TableState) -> str:
        return " · ".join([_("Deals of the day"), date_format(_date_of(table), "MONTH_DAY_FORMAT")])

    def page_context(self, request: HttpRequest, table: TableState) -> dict[str, Any]:
        return {"date": _date_of(table)}

    def match_ended(self, match: Match) -> None:
        if attempt := Attempt.objects.filter(match=match).select_related("day", "player").first():
            _record_end(attempt, match)

    def may_see_early(self, match: Match, player: Player) -> bool:
        return has_played(player, date.fromisoformat(match.purpose))

    def way_to_see(self, match: Match) -> RefusedError:
        refusal = RefusedError("not_yet", _("Play these deals yourself, and then this replay opens."), status=403)
        refusal.way_on = _("Play the deals of the day"), reverse("daily-day", args=[date.fromisoformat(match.purpose)])
        return refusal

    def secret_until(self, deals: Sequence[Deal]) -> datetime | None:
        return days.secret_until(deals)


def has_played(player: Player, day: date) -> bool:
    return player.attempts.filter(day=day, result__isnull=False).exists()


def attempt_to_play(player: Player, day: Day) -> Attempt:
    """The attempt in progress, or else a new one. Today allows one attempt; an earlier day is practice."""
    with transaction.atomic():
        Player.objects.select_for_update(no_key=True).get(pk=player.pk)  # a second tap waits here, and finds the first
        practice = day.date < today()
        earlier = player.attempts.filter(day=day).order_by("practice", "-id")
        return (earlier.filter(ended_at=None) if practice else earlier).first() or _begin(player, day, practice)


def give_up(attempt: Attempt) -> None:
    if attempt.match.table_id:
        with suppress(RefusedError):  # closed meanwhile
            change_table(attempt.match.table_id, lambda table: close_table(table, Ending.ABANDONED))


def close_late_attempts() -> None:
    """Close unfinished attempts whose deals are no longer secret."""
    late = Attempt.objects.filter(ended_at=None, practice=False, day__lte=days.latest_closed())
    for attempt in late.select_related("match")[:_CLOSED_AT_ONCE]:
        try:
            give_up(attempt)
        except Exception:  # one bad table must not keep the rest open
            logger.exception("Attempt %s could not be closed", attempt.pk)


def _date_of(table: TableState) -> date:
    assert table.purpose is not None
    return date.fromisoformat(table.purpose.key)


def _begin(player: Player, day: Day, practice: bool) -> Attempt:
    limits.spend(limits.Limit.TABLES, player.pk)
    table = open_table(
        DAILY_PRACTICE if practice else DAILY,
        among_bots(Person.of(player), PAR_LEVEL, days.SEAT),
        days.rules_of(day),
        deals=days.packs_of(day),
        purpose=Purpose(Daily.name, day.date.isoformat()),
    )
    match = Match.objects.get(table_id=table.id)
    return Attempt.objects.create(day=day, player=player, match=match, practice=practice, started_at=timezone.now())


def _record_end(attempt: Attempt, match: Match) -> None:
    now, day = timezone.now(), attempt.day
    deals = [stored.replay() for stored in match.deals.all()]
    attempt.ended_at, attempt.points = now, [deal.points[days.PAIR] for deal in deals if deal.is_over]
    # A bot has the seat of someone whom a moderator took off it.
    if match.ending == Ending.WON and not match.pars.filter(left_after__isnull=False).exists():
        attempt.result = sum(attempt.points) - sum(day.par)
        attempt.practice |= day.date <= days.latest_closed()
    attempt.listed, attempt.awaits_field = attempt.counts and attempt.player.is_account, attempt.counts
    attempt.save()
    if attempt.counts:
        weeks.add_up(attempt.player, days.monday_of(day.date))
        clock.wake(days.FIELD, day.date.isoformat())
