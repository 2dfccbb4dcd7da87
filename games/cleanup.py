"""Clearing away what nobody uses. The privacy page tells players the same periods."""

from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db.models import Q
from django.utils import timezone

from .batches import delete_in_batches
from .models import ChatLine, Player, Table, Usage
from .models.players import NEVER
from .tables import hooks
from .tables.policy import kinds_where

PRIVATE_TABLES = timedelta(days=365)
OTHER_TABLES = timedelta(days=30)
CHAT = timedelta(days=30)
GUESTS_WHO_NEVER_PLAYED = timedelta(days=30)
GUESTS = timedelta(days=400)  # by then their cookie has expired
_GUESTS_AT_ONCE = 5  # each costs many queries of their own


def clear_away() -> None:
    now = timezone.now()
    unused = Q(used_at__lt=now - PRIVATE_TABLES) | (
        Q(used_at__lt=now - OTHER_TABLES) & (Q(closed=True) | ~Q(kind__in=kinds_where(lambda policy: policy.standing)))
    )
    delete_in_batches(Table.objects.filter(unused, playing=False, live=False))
    delete_in_batches(ChatLine.objects.filter(created_at__lt=now - CHAT))
    never_played = Q(participations=None, puzzle_answers=None)
    forgotten = Q(seen_at__lt=now - GUESTS) | (Q(seen_at__lt=now - GUESTS_WHO_NEVER_PLAYED) & never_played)
    guests = Player.objects.filter(forgotten, user=None, presences=None)
    for opener in hooks.lobby.openers:
        guests = guests.exclude(opener.guests_in_use)
    upheld = Q(banned_until__gt=now) | Q(muted_until__gt=now, seen_at=NEVER)
    delete_in_batches(guests.exclude(memberships__involved=True).exclude(upheld), _GUESTS_AT_ONCE)
    delete_in_batches(Usage.objects.filter(resets_at__lt=now))
    delete_in_batches(Session.objects.filter(expire_date__lt=now))
