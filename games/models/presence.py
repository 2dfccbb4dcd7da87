from django.db import models

from .players import Player
from .tables import Table


class Node(models.Model):
    """A web process. It renews this lease while it lives, since a killed server says no goodbye."""

    id = models.CharField(primary_key=True, max_length=12)
    renewed_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.id


class Presence(models.Model):
    """An open socket, which lasts no longer than its node's lease."""

    id = models.CharField(primary_key=True, max_length=12)
    node = models.ForeignKey(Node, models.CASCADE, related_name="presences")
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="presences")
    table = models.ForeignKey(Table, models.CASCADE, null=True, related_name="presences")
    holder = models.CharField(max_length=40, db_index=True)  # whose allowance of sockets it uses

    def __str__(self) -> str:
        return self.id
