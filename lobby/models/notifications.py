"""The outbox, and the devices that it is pushed to."""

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


class Device(models.Model):
    """A browser that has asked for alerts: its Web Push subscription."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="devices")
    endpoint = models.CharField(max_length=1500, unique=True)
    service = models.CharField(max_length=40)  # whose push service the endpoint is at
    public_key = models.BinaryField()
    secret = models.BinaryField()
    language = models.CharField(max_length=10)
    zone = models.CharField(max_length=64)
    seen_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"device of player {self.player_id}"


class Push(models.Model):
    """A notification that has yet to be handed to one device's push service."""

    notification = models.ForeignKey(Notification, models.CASCADE, related_name="pushes")
    device = models.ForeignKey(Device, models.CASCADE, related_name="pushes")
    due_at = models.DateTimeField(db_index=True)  # while it is being sent: when to take it for lost
    attempts = models.IntegerField(default=0)

    def __str__(self) -> str:
        return f"push to device {self.device_id}"


class PushKey(models.Model):
    """The site's one key for signing pushes. In the database, it is in every backup and the same for every process."""

    pem = models.TextField()

    def __str__(self) -> str:
        return "the key for pushes"


class Silence(models.Model):
    """A switch that a player has turned off."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="silences", db_index=False)
    switch = models.CharField(max_length=20)
    subject = models.CharField(max_length=60, blank=True)  # a table's id or a tournament's

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "switch", "subject"], name="silenced_once")]

    def __str__(self) -> str:
        return f"{self.switch} off for player {self.player_id}"
