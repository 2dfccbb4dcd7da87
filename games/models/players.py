from collections.abc import Sequence
from datetime import UTC, datetime

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.common.text import MAX_NAME_LENGTH, name_key

FOREVER = datetime(9000, 1, 1, tzinfo=UTC)
NEVER = datetime(2000, 1, 1, tzinfo=UTC)  # `seen_at` of a placeholder guest that only carries a sanction


class Player(models.Model):
    """A guest, or an account if it has a `user`."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="player")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    name_key = models.TextField(db_index=True, editable=False)  # the same for names that look alike
    named = models.BooleanField(default=False)  # chosen by the player rather than given
    program = models.BooleanField(default=False)  # a guest that `sueca sit` has made
    created_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now, db_index=True)
    address = models.CharField(max_length=32, blank=True, editable=False)  # a hash of their last IP, kept briefly
    arrival = models.CharField(max_length=64, blank=True, editable=False, db_index=True)  # see lobby/links.py
    withdrawn_name_key = models.TextField(blank=True, editable=False)  # of the nickname that a moderator reset
    muted_until = models.DateTimeField(null=True, blank=True)
    mute_reason = models.TextField(blank=True)
    banned_until = models.DateTimeField(null=True, blank=True)
    ban_reason = models.TextField(blank=True)

    # Not stored: sanctioned players who have used the browser of the current request.
    shares_browser_with: Sequence[int] = ()

    def __str__(self) -> str:
        return self.name

    def set_name(self, name: str, *, chosen: bool = True) -> None:
        self.name, self.name_key, self.named = name, name_key(name), chosen

    @property
    def is_account(self) -> bool:
        return self.user_id is not None

    @property
    def is_muted(self) -> bool:
        return self.muted_until is not None and self.muted_until > timezone.now()

    @property
    def is_banned(self) -> bool:
        return self.banned_until is not None and self.banned_until > timezone.now()


class Habits(models.Model):
    """A player's latest choices. Each is empty until they make it."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="habits")
    rules = models.JSONField(default=dict)  # the fields of `HouseRules`
    level = models.CharField(max_length=10, blank=True)  # of bots
    language = models.CharField(max_length=10, blank=True)  # of the last table that they hosted
    preferences = models.JSONField(default=dict)  # those that they have set, by name

    class Meta:
        verbose_name_plural = "habits"

    def __str__(self) -> str:
        return f"habits of player {self.player_id}"
