from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.codes import new_secret
from games.models import Player, Table


class Invite(models.Model):
    """A replaceable secret that leads to a table. Once revoked, it works only for the table's members."""

    code = models.CharField(max_length=32, unique=True, default=new_secret)
    table = models.ForeignKey(Table, models.CASCADE, related_name="invites")
    created_at = models.DateTimeField(default=timezone.now)
    revoked_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table"], condition=Q(revoked_at=None), name="one_open_invite")]

    def __str__(self) -> str:
        return f"invite to {self.table_id}"


class SeatPass(models.Model):
    """A link that carries a player's seat to another browser, once."""

    code = models.CharField(max_length=32, unique=True, default=new_secret)
    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"seat of player {self.player_id} at {self.table_id}"
