"""How long things are kept, and clearing away the rest. The privacy page gives the same periods.

A friends' table or a tournament that has results never expires, and nor do the guests in it.
"""

from contextlib import suppress
from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from msgspec import DecodeError

from games.clock.uptime import cutoff
from games.common.batches import delete_in_batches
from games.models import ChatLine, Ending, Match, Membership, Participant, Player, Receipt, Table, Usage
from games.models.players import NEVER
from games.runtime import idempotency
from games.tables.line import SecondTable
from games.tables.policy import PRIVATE

from .models import (
    Device,
    Member,
    MemberPlayer,
    MemberRequest,
    Noticeboard,
    Notification,
    OnlineEncounter,
    Organiser,
    Pair,
    SeasonResult,
    SeatPass,
    Standby,
    Tournament,
)
from .models.moderation import Case, Decision, Walkout
from .moderation import leavers
from .moderation.log import Kind
from .tables import seat_passes
from .tournaments.engine.state import decode
from .tournaments.own_data import close_tables, delete_tournament

# Each period counts from the last use.
EMPTY_FRIENDS_TABLES = timedelta(days=365)
OTHER_TABLES = timedelta(days=30)
EMPTY_TOURNAMENTS = timedelta(days=365)
PAIRS = timedelta(days=30)
CHAT = timedelta(days=30)
GUESTS_WHO_NEVER_PLAYED = timedelta(days=30)
GUESTS = timedelta(days=400)  # by then their cookie has expired
ADDRESSES = timedelta(days=7)
CLOSED_CASES = timedelta(days=180)
DECISIONS = timedelta(days=730)

_FINISHED_TOURNAMENT_TABLES = timedelta(hours=1)
_REQUESTS = timedelta(days=60)
_UPLOADS = timedelta(days=1)
_GUESTS_AT_ONCE = 5  # deleting one takes many queries


def periods() -> dict[str, int]:
    """The periods in days, for the privacy page."""
    spans = {
        "guests": GUESTS,
        "guests_who_never_played": GUESTS_WHO_NEVER_PLAYED,
        "chat": CHAT,
        "private_tables": EMPTY_FRIENDS_TABLES,
        "other_tables": OTHER_TABLES,
        "pairs": PAIRS,
        "tournaments": EMPTY_TOURNAMENTS,
        "addresses": ADDRESSES,
        "cases": CLOSED_CASES,
        "decisions": DECISIONS,
        "walkouts": leavers.REMEMBERED,
    }
    return {name: span.days for name, span in spans.items()}


def clear_tables_and_guests() -> None:
    idle = Table.objects.filter(playing=False, live=False, used_at__lt=cutoff(OTHER_TABLES))
    may_meet_again = Q(kind=PRIVATE.kind, closed=False) & (
        Q(used_at__gte=cutoff(EMPTY_FRIENDS_TABLES)) | _has_evening()
    )
    delete_in_batches(idle.exclude(may_meet_again).exclude(_has_results()))
    delete_in_batches(_forgotten_guests(), _GUESTS_AT_ONCE)
    delete_in_batches(ChatLine.objects.filter(created_at__lt=cutoff(CHAT)))
    delete_in_batches(Pair.objects.filter(used_at__lt=cutoff(PAIRS)))
    delete_in_batches(MemberRequest.objects.filter(created_at__lt=cutoff(_REQUESTS)))
    delete_in_batches(SeatPass.objects.filter(expires_at__lt=_ended_by(seat_passes.LIFETIME)))
    delete_in_batches(Device.objects.filter(seen_at__lt=cutoff(GUESTS)))
    delete_in_batches(Standby.objects.filter(since__lt=cutoff(timedelta(days=1))))
    delete_in_batches(Usage.objects.filter(resets_at__lt=timezone.now()))
    cookie_age = timedelta(seconds=settings.SESSION_COOKIE_AGE)
    delete_in_batches(Session.objects.filter(expire_date__lt=_ended_by(cookie_age)))


def clear_receipts() -> None:
    Receipt.objects.filter(taken_at__lt=cutoff(idempotency.KEPT)).delete()


def clear_tournaments() -> None:
    for tournament in Tournament.objects.filter(used_at__lt=cutoff(EMPTY_TOURNAMENTS)).iterator(chunk_size=20):
        with suppress(DecodeError):  # one that cannot be read may have results
            if not decode(tournament.state).results:
                delete_tournament(tournament)
    over = (OnlineEncounter.Status.CANCELLED, OnlineEncounter.Status.COLLECTED)
    finished = Table.objects.filter(online_encounter__status__in=over, used_at__lt=cutoff(_FINISHED_TOURNAMENT_TABLES))
    close_tables(finished)
    Organiser.objects.filter(tournament__used_at__lt=cutoff(_UPLOADS)).exclude(upload=b"").update(upload=b"")


def clear_moderation() -> None:
    now = timezone.now()
    Player.objects.filter(seen_at__lt=cutoff(ADDRESSES)).exclude(address="").update(address="")
    Case.objects.filter(closed_at=None, reported_at__lt=cutoff(ADDRESSES)).exclude(address="").update(address="")
    ended = Q(until__lt=_ended_by(ADDRESSES))
    bans = Decision.objects.filter(ended | Q(undone_at__isnull=False), kind__in=(Kind.BAN, Kind.BAN_ADDRESS))
    bans.exclude(target="").update(target="")
    delete_in_batches(Case.objects.filter(closed_at__lt=cutoff(CLOSED_CASES)))
    open_ended = Q(kind__in=(Kind.NOTICE, Kind.STOP, Kind.HIDE_REPLAY, Kind.HIDE_TOURNAMENT), until=None)
    in_force = (open_ended | Q(until__gt=now)) & Q(undone_at=None)
    delete_in_batches(Decision.objects.filter(created_at__lt=cutoff(DECISIONS)).exclude(in_force))
    stale = Q(expires_at__lt=cutoff(timedelta(days=1))) | Q(created_at__lt=cutoff(DECISIONS))
    delete_in_batches(Notification.objects.filter(stale))
    delete_in_batches(Walkout.objects.filter(created_at__lt=cutoff(leavers.REMEMBERED)))


def _ended_by(period: timedelta) -> datetime:
    """As `cutoff`, for a column that holds the end of a period rather than its start."""
    return cutoff(period) + period


def _has_results() -> Q:
    """Whether a friends' table has a finished match. One that its owner has deleted has no members."""
    won = Match.objects.filter(ending=Ending.WON)
    here = won.filter(table=OuterRef("pk"), kind=PRIVATE.kind)
    played = Q(Exists(here)) | Q(Exists(won.filter(opener=SecondTable.name, purpose=OuterRef("pk"))))
    results, members = (model.objects.filter(table=OuterRef("pk")) for model in (SeasonResult, Member))
    return Q(Exists(results)) | (played & Q(Exists(members)))


def _has_evening() -> Exists:
    announced = Q(weekly=True, day__isnull=False) | Q(day__gte=cutoff(EMPTY_FRIENDS_TABLES).date())
    return Exists(Noticeboard.objects.filter(announced, table=OuterRef("pk")))


def _forgotten_guests() -> QuerySet[Player]:
    never_played = Q(participations=None, puzzle_answers=None) & ~Exists(
        MemberPlayer.objects.filter(player=OuterRef("pk"))
    )
    unseen = Q(seen_at__lt=cutoff(GUESTS)) | (Q(seen_at__lt=cutoff(GUESTS_WHO_NEVER_PLAYED)) & never_played)
    at_a_kept_table = Q(match__kind=PRIVATE.kind, match__table__isnull=False) | Q(
        match__opener=SecondTable.name, match__purpose__in=Table.objects.values("pk")
    )
    in_standings = Exists(Participant.objects.filter(at_a_kept_table, player=OuterRef("pk")))
    has_a_place = Exists(Membership.objects.filter(player=OuterRef("pk"), involved=True))
    in_a_tournament = Q(desks__isnull=False) | Q(entrants__isnull=False) | Q(sign_ups__isnull=False)
    in_a_tournament |= Q(followed_entries__isnull=False)
    now = _ended_by(GUESTS_WHO_NEVER_PLAYED)
    upholds_a_sanction = Q(banned_until__gt=now) | Q(muted_until__gt=now, seen_at=NEVER)
    guests = Player.objects.filter(unseen, user=None, presences=None)
    return guests.exclude(in_standings).exclude(has_a_place).exclude(in_a_tournament).exclude(upholds_a_sanction)
