"""What the running site keeps about itself: uptime, failing jobs, open sockets, rate limits and receipts."""

from django.db import models
from django.utils import timezone

from .players import Player
from .tables import Table


class Pulse(models.Model):
    """When something last happened: an outage, or a periodic job."""

    name = models.CharField(primary_key=True, max_length=40)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


class Uptime(models.Model):
    """A period during which the site was running. Ids give the true order, even if the system clock has jumped."""

    since = models.DateTimeField()
    until = models.DateTimeField()

    def __str__(self) -> str:
        return f"from {self.since} until {self.until}"


class Failure(models.Model):
    """A job's consecutive failures. After several, the job is set aside and retried at growing intervals."""

    job = models.CharField(max_length=40)
    key = models.CharField(max_length=100, blank=True)  # blank for a periodic job
    cause = models.CharField(max_length=200)
    count = models.IntegerField("times", default=0)
    first_at = models.DateTimeField("since")
    last_at = models.DateTimeField("last")
    retry_at = models.DateTimeField("next try", null=True)  # null unless it is set aside

    class Meta:
        constraints = [models.UniqueConstraint(fields=["job", "key"], name="one_failure")]

    def __str__(self) -> str:
        return f"{self.job} {self.key}".strip()


class Node(models.Model):
    """A web process. It renews this lease while it runs, so that a killed one is noticed."""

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
    holder = models.CharField(max_length=40, db_index=True)  # the player or address whose limit it uses
    hidden = models.BooleanField(default=False, db_default=False)  # its page is out of sight

    def __str__(self) -> str:
        return self.id


class Usage(models.Model):
    """How much of one limit someone has spent. It is stored so that limits hold across processes."""

    key = models.CharField(primary_key=True, max_length=100)
    spent = models.IntegerField()
    resets_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key


class Receipt(models.Model):
    """Records that a form or command was handled, so that a repeat is ignored. See `games.runtime.idempotency`."""

    key = models.CharField(primary_key=True, max_length=64)
    taken_at = models.DateTimeField(default=timezone.now, db_index=True)
    answer = models.BinaryField(null=True)  # the response to a form, sent again for a repeat

    def __str__(self) -> str:
        return self.key
