from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models import Match, Player


class Day(models.Model):
    """One day's deals. Every list has a figure for each deal: the card points of the player's pair."""

    date = models.DateField(primary_key=True)
    secrets = models.JSONField(editable=False)  # the packs follow from them: never show them
    first_dealer = models.SmallIntegerField()
    club_version = models.SmallIntegerField()  # plays the other three seats, and sets par
    par = models.JSONField()
    bots = models.JSONField(default=dict)  # a list for each level that plays the day besides `club`
    bot_deals = models.SmallIntegerField(default=0)  # how many deals the bots have played
    # For each deal, and last for the total: how many people took each number of points.
    field = models.JSONField(default=list)

    def __str__(self) -> str:
        return str(self.date)


class Attempt(models.Model):
    """A player's match on one day's deals."""

    day = models.ForeignKey(Day, models.CASCADE, related_name="attempts", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="attempts", db_index=False)
    match = models.OneToOneField(Match, models.CASCADE, related_name="attempt")
    practice = models.BooleanField(default=False)
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)
    points = models.JSONField(default=list)  # of each finished deal, once it has ended
    result = models.SmallIntegerField(null=True)  # their total against par; null unless all were finished
    listed = models.BooleanField(default=False)  # it counts, has a result, and is an account's
    awaits_field = models.BooleanField(default=False)  # it has yet to be added to its day's field

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "day"], condition=Q(practice=False), name="one_attempt_a_day")
        ]
        indexes = [
            models.Index(fields=["player", "day"], name="attempt_by_player"),
            models.Index(fields=["day", "-result", "ended_at"], condition=Q(listed=True), name="attempt_listed"),
            models.Index(fields=["day"], condition=Q(awaits_field=True), name="attempt_awaits_field"),
            models.Index(fields=["day"], condition=Q(ended_at=None, practice=False), name="attempt_open"),
        ]

    def __str__(self) -> str:
        return f"player {self.player_id} on {self.day_id}"

    @property
    def counts(self) -> bool:
        return not self.practice and self.result is not None


class Week(models.Model):
    """The sum of a player's attempts from Monday to Sunday, stored for the week's standings."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="weeks", db_index=False)
    monday = models.DateField()
    result = models.SmallIntegerField()
    days = models.SmallIntegerField()
    listed = models.BooleanField(default=False)  # it is an account's

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "monday"], name="one_week_of_each_player")]
        indexes = [models.Index(fields=["monday", "-result", "id"], condition=Q(listed=True), name="week_listed")]

    def __str__(self) -> str:
        return f"player {self.player_id} from {self.monday}"
