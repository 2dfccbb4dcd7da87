from django.db import models
from django.utils import timezone

from games.common.text import MAX_NAME_LENGTH

from .players import Player
from .tables import Table


class ChatLine(models.Model):
    """A set phrase or free text."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="chat_lines")
    player = models.ForeignKey(Player, models.CASCADE, related_name="chat_lines")
    name = models.CharField(max_length=MAX_NAME_LENGTH)  # at the time
    seat = models.SmallIntegerField(null=True)
    phrase = models.CharField(max_length=20, blank=True)
    text = models.TextField(blank=True)
    hidden = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"{self.name}: {self.text or self.phrase}"
