"""How long moderation keeps things. The privacy page tells players the same periods."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from games.batches import delete_in_batches
from games.models import Player
from lobby.models.moderation import Case, Decision, Walkout

from . import leavers
from .log import Kind

ADDRESSES = timedelta(days=7)
CLOSED_CASES = timedelta(days=180)
LOG = timedelta(days=730)


def clear_away() -> None:
    now = timezone.now()
    Player.objects.filter(seen_at__lt=now - ADDRESSES).exclude(address="").update(address="")
    Case.objects.filter(closed_at=None, reported_at__lt=now - ADDRESSES).exclude(address="").update(address="")
    ended = Q(until__lt=now) | Q(undone_at__isnull=False)
    Decision.objects.filter(ended, kind__in=(Kind.BAN, Kind.BAN_ADDRESS)).exclude(target="").update(target="")
    delete_in_batches(Case.objects.filter(closed_at__lt=now - CLOSED_CASES))
    lasting = Q(kind__in=(Kind.NOTICE, Kind.STOP, Kind.HIDE_REPLAY, Kind.HIDE_TOURNAMENT), until=None) | Q(
        until__gt=now
    )
    delete_in_batches(Decision.objects.filter(created_at__lt=now - LOG).exclude(lasting & Q(undone_at=None)))
    delete_in_batches(Walkout.objects.filter(created_at__lt=now - leavers.REMEMBERED))
