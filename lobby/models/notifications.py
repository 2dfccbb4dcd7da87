"""The outbox."""

from django.db import models
from django.utils import timezone

from games.models import Player


class Notification(models.Model):
    """Something that a player is to be told. Only `lobby.notifications.outbox` writes it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="notifications")
    kind = models.CharField(max_length=20)
    topic = models.CharField(max_length=60, db_index=True)  # what it is about, such as a table's id
    details = models.JSONField(default=dict)  # what its kind needs to put it in words
    path = models.CharField(max_length=200, blank=True)  # where a tap on it leads
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        db_table = "lobby_letter"

    def __str__(self) -> str:
        return f"{self.kind} for player {self.player_id}"
