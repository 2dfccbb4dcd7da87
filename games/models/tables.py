"""Tables, who is let in to them, and their chat."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.common.text import MAX_NAME_LENGTH

from .players import Player


class Table(models.Model):
    """A room that hosts match after match. Only `games.tables.store` writes to it.

    `state` is all of the table that is live, so that a card is one conditional write. It holds hidden cards:
    never show it. The columns after it repeat what queries need.
    """

    id = models.CharField(primary_key=True, max_length=12)
    revision = models.BigIntegerField(default=0)
    state = models.TextField(editable=False)
    due_at = models.DateTimeField(null=True)
    kind = models.CharField(max_length=20)  # names its policy
    closed = models.BooleanField(default=False)
    set_aside = models.BooleanField(default=False)  # until its `Failure` is over, it is neither read nor written
    live = models.BooleanField(default=False)  # one of its people is connected
    playing = models.BooleanField(default=False)
    free_seats = models.SmallIntegerField(default=0)  # empty or a bot's, and promised to nobody
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    used_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="table_due"),
            models.Index(fields=["kind", "-created_at"], condition=Q(live=True), name="table_live"),
        ]

    def __str__(self) -> str:
        return self.id


class Membership(models.Model):
    """A player who has been let in to a table."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    involved = models.BooleanField(default=False)  # has a seat, waits for one, or hosts

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "player"], name="one_membership")]

    def __str__(self) -> str:
        return f"player {self.player_id} at {self.table_id}"


class ChatLine(models.Model):
    """A chat message: a ready-made phrase or free text."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="chat_lines")
    player = models.ForeignKey(Player, models.CASCADE, related_name="chat_lines")
    name = models.CharField(max_length=MAX_NAME_LENGTH)  # the player's nickname when they wrote it
    seat = models.SmallIntegerField(null=True)
    phrase = models.CharField(max_length=20, blank=True)
    text = models.TextField(blank=True)
    hidden = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"{self.name}: {self.text or self.phrase}"
