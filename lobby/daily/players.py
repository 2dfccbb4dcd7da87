"""A player's attempts, when the player signs up or is merged with another."""

from datetime import date, timedelta

from django.db import transaction

from games.common.batches import batches
from games.models import Par, Player
from games.models.players import FOREVER
from lobby.models import Attempt

from . import attempts, days, field, weeks


def list_results(account: Player) -> None:
    """Put a new account's results as a guest into the public standings."""
    account.attempts.filter(practice=False, result__isnull=False, listed=False).update(listed=True)
    account.weeks.filter(listed=False).update(listed=True)


def merge(guest: Player, account: Player) -> None:
    """Move a guest's attempts to an account, one week in each transaction."""
    mondays = sorted({days.monday_of(day) for day in guest.attempts.values_list("day", flat=True)})
    for [monday] in batches(mondays, 1):
        _merge_week(guest, account, monday)


@transaction.atomic
def _merge_week(guest: Player, account: Player, monday: date) -> None:
    """Merge one week. If both played the same day, only one attempt counts."""
    theirs = guest.attempts.filter(day__gte=monday, day__lt=monday + timedelta(weeks=1))
    for day in set(account.attempts.filter(day__in=theirs.values("day")).values_list("day", flat=True)):
        _keep_one(day, [guest, account])
    theirs.update(player=account)
    guest.weeks.filter(monday=monday).delete()
    weeks.add_up(account, monday)
    list_results(account)


def _keep_one(day: date, players: list[Player]) -> None:
    """Keep the attempt that finished first, or else the one further on, so that no cards are seen twice."""
    made = list(Attempt.objects.filter(day=day, player__in=players).select_related("match"))
    rivals = sorted((each for each in made if not each.practice), key=_precedence)
    practised = any(each.practice for each in made)
    for attempt in rivals:
        if attempt is not rivals[0] or (practised and attempt.ended_at is None):
            _make_practice(attempt)
    # For form, it is the first sight of each deal that counts, whichever attempt had it.
    pars = Par.objects.filter(match__attempt__in=rivals).order_by("-dealt_at", "-id")
    first_sights = dict(pars.values_list("number", "pk"))
    pars.exclude(pk__in=first_sights.values()).update(for_form=False)


def _precedence(attempt: Attempt) -> tuple[object, ...]:
    finished_at = attempt.ended_at if attempt.counts else FOREVER
    return finished_at, -attempt.match.pars.count(), attempt.pk


def _make_practice(attempt: Attempt) -> None:
    field.take_out(attempt)
    Attempt.objects.filter(pk=attempt.pk).update(practice=True, listed=False)
    if attempt.ended_at is None:
        attempts.give_up(attempt)
