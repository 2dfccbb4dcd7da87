"""What a friends' table keeps from one evening to the next, beside its matches."""

from django.db import models
from django.utils import timezone

from games.models import Player, Table
from games.players import limits


class Noticeboard(models.Model):
    """A table's name, its pinned line and when it meets. Each may be empty."""

    table = models.OneToOneField(Table, models.CASCADE, related_name="noticeboard")
    name = models.CharField(max_length=limits.TABLE_NAME_LENGTH, blank=True)
    pinned = models.CharField(max_length=limits.PINNED_LENGTH, blank=True)
    author = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="noticeboards")  # of those two
    # By the clocks of `zone`, so that nine on Fridays is still nine when they change.
    day = models.DateField(null=True)
    time = models.TimeField(null=True)
    zone = models.CharField(max_length=64, blank=True)
    weekly = models.BooleanField(default=False)
    edition = models.IntegerField(default=0)  # by which a calendar knows the later of two copies
    changed_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name or f"noticeboard of {self.table_id}"


class Coming(models.Model):
    """A player's word that they will be there. It holds for that one evening."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="coming", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="coming")
    evening = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "player", "evening"], name="coming_once")]

    def __str__(self) -> str:
        return f"player {self.player_id} comes to {self.table_id}"


class Season(models.Model):
    """A season that has been closed. It has the matches that ended since the one before it was."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seasons", db_index=False)
    number = models.IntegerField()
    closed_at = models.DateTimeField(default=timezone.now)
    # Lists of participants' ids, one long for a person and two for a partnership. Those follow a merge or a deletion.
    winners = models.JSONField(default=list)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_season_of_each_number")]

    def __str__(self) -> str:
        return f"season {self.number} at {self.table_id}"


class ScorebookCopy(models.Model):
    """A table's older matches in brief, as `lobby.tables.scorebook` writes them. Deleting it loses nothing."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="+")
    book = models.BinaryField()

    def __str__(self) -> str:
        return f"scorebook of {self.table_id}"


class Handover(models.Model):
    """Two players who are one person in a table's standings. They are plain ids, so that it outlives either."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="handovers")
    giver = models.BigIntegerField(db_index=True)
    taker = models.BigIntegerField(db_index=True)

    def __str__(self) -> str:
        return f"player {self.giver} is player {self.taker} at {self.table_id}"
