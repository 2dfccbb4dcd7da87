"""The queue, ratings, and whom a player avoids."""

from django.db import models
from django.utils import timezone

from games.codes import new_secret
from games.models import Match, Player, Presence, Table


class Pair(models.Model):
    """Two friends who queue as partners. Whoever first accepts the link is the partner for as long as it lasts."""

    code = models.CharField(max_length=32, unique=True, default=new_secret)
    inviter = models.ForeignKey(Player, models.CASCADE, related_name="+")
    partner = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="+")
    table = models.ForeignKey(Table, models.SET_NULL, null=True, blank=True, related_name="+")  # where they last sat
    used_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"pair of player {self.inviter_id}"

    def other_than(self, player_id: int) -> Player | None:
        return self.partner if player_id == self.inviter_id else self.inviter


class Ticket(models.Model):
    """A player's wish for a table. It counts only while they have a `QueueTab`, and goes when they are seated."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="ticket")
    pair = models.ForeignKey(Pair, models.CASCADE, null=True, blank=True, related_name="tickets")
    since = models.DateTimeField(default=timezone.now)
    wants_bots = models.BooleanField(default=False)  # asked to start at once
    will_watch = models.BooleanField(default=False)  # asked for a bot's seat, however far off the next deal is

    def __str__(self) -> str:
        return f"ticket of player {self.player_id}"


class QueueTab(models.Model):
    """Marks a socket as one that waits in the queue."""

    presence = models.OneToOneField(Presence, models.CASCADE, primary_key=True, related_name="queue_tab")

    def __str__(self) -> str:
        return self.presence_id


class Standby(models.Model):
    """A player who has asked to be told, for a while, when someone wants to play."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="standby")
    since = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"standby of player {self.player_id}"


class Rating(models.Model):
    """A player's current rating: the result of all their `RatingChange`s."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="rating")
    mu = models.FloatField(db_index=True)
    sigma = models.FloatField()
    matches = models.IntegerField(default=0)
    wins = models.IntegerField(default=0)

    def __str__(self) -> str:
        return f"rating of player {self.player_id}"


class RatingChange(models.Model):
    """One rated match of one player, with all that is needed to work it out again."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="rating_changes", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="rating_changes", db_index=False)
    won = models.BooleanField()
    others = models.JSONField()  # [mu, sigma] at the time: the partner's, then each opponent's
    before = models.IntegerField()  # in points, as shown
    after = models.IntegerField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "player"], name="rated_once")]
        indexes = [models.Index(fields=["player", "created_at"], name="rating_course")]

    def __str__(self) -> str:
        return f"{self.before} to {self.after}"


class Avoidance(models.Model):
    """A mute hides the other's chat. A block also keeps the two from sitting together among strangers."""

    class How(models.TextChoices):
        MUTE = "mute"
        BLOCK = "block"

    player = models.ForeignKey(Player, models.CASCADE, related_name="avoidances", db_index=False)
    other = models.ForeignKey(Player, models.CASCADE, related_name="+")
    how = models.CharField(max_length=5, choices=How)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "other", "how"], name="avoided_once")]

    def __str__(self) -> str:
        return f"{self.how} of player {self.other_id}"
