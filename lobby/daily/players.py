"""A player's attempts, when the player signs up or is merged with another."""

from datetime import date

from games.models import Par, Player
from games.models.players import FOREVER
from lobby.models import Attempt

from . import attempts, days, field, weeks


def list_results(account: Player) -> None:
    """What they did as a guest joins the public standings."""
    account.attempts.filter(practice=False, result__isnull=False).update(listed=True)
    account.weeks.update(listed=True)


def merge(guest: Player, account: Player) -> None:
    """Inside the merge's transaction. Of two attempts at one day, one was a second try."""
    theirs = guest.attempts.values("day")
    in_common = set(account.attempts.filter(day__in=theirs).values_list("day", flat=True))
    for day in in_common:
        _keep_one(day, [guest, account])
    mondays = {days.monday_of(day) for day in theirs.values_list("day", flat=True)}
    guest.attempts.update(player=account)
    guest.weeks.all().delete()
    for monday in mondays:
        weeks.add_up(account, monday)
    list_results(account)


def _keep_one(day: date, players: list[Player]) -> None:
    """The first to be finished, or else the furthest on. One that is under way must not meet cards already seen."""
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
