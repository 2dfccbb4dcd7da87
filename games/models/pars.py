from django.db import models
from django.db.models import Q
from django.utils import timezone

from .matches import Match
from .players import Player


class Par(models.Model):
    """A deal that one person plays with three bots, and its par: what the `club` bot takes with the same cards."""

    class Outcome(models.TextChoices):
        PLAYED = "played"  # to the end, unaided
        HINTED = "hinted"
        LEFT = "left"  # or its bots were changed

    match = models.ForeignKey(Match, models.CASCADE, related_name="pars", db_index=False)
    number = models.SmallIntegerField()
    player = models.ForeignKey(Player, models.CASCADE, related_name="pars", db_index=False)  # who was dealt it
    seat = models.SmallIntegerField()
    bots = models.CharField(max_length=32)  # the other three's levels, in the order of their seats
    club_version = models.SmallIntegerField()
    for_form = models.BooleanField()
    dealt_at = models.DateTimeField(default=timezone.now)
    # Each is the number of cards played when that first happened.
    hinted_after = models.SmallIntegerField(null=True)
    left_after = models.SmallIntegerField(null=True)
    ended = models.BooleanField(default=False)  # the deal is no longer being played
    due_at = models.DateTimeField(null=True)  # while it waits to be judged

    # What judging finds. The figures are the card points of the person's pair.
    judged_at = models.DateTimeField(null=True)
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)
    par = models.SmallIntegerField(null=True)
    line = models.CharField(max_length=119, blank=True)  # the cards of the par deal, stored once none is secret
    points = models.SmallIntegerField(null=True)  # null unless the deal was finished
    # The points if a bot takes over at the first hint, or when the person left. Null if they never chose a card.
    own_points = models.SmallIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="one_par_of_each_deal")]
        indexes = [
            models.Index(fields=["player", "dealt_at"], name="par_by_player"),
            models.Index(fields=["player", "outcome", "dealt_at"], condition=Q(for_form=True), name="par_for_form"),
            models.Index(fields=["player"], condition=Q(ended=False), name="par_open"),
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="par_due"),
        ]

    def __str__(self) -> str:
        return f"par of deal {self.number}"

    @property
    def difference(self) -> int | None:
        return None if self.points is None or self.par is None else self.points - self.par
