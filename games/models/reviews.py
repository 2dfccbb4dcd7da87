from django.db import models
from django.db.models import Q
from django.utils import timezone

from .matches import Match
from .players import Player


class Review(models.Model):
    """The coach's review of a match, which grows card by card."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="review")
    # Each a `games.bots.DealReview`, with any cards that are still `unjudged`. Deals past the end are not begun.
    deals = models.JSONField(default=list)
    cards_done = models.IntegerField(default=0)
    cards = models.IntegerField()
    due_at = models.DateTimeField(null=True)  # when the next slice may be taken up; null once finished or given up
    attempts = models.SmallIntegerField(default=0)  # at the next slice
    # Whose turns it takes, until it is finished, and what they want first.
    asker = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    asked_at = models.DateTimeField(default=timezone.now)
    first_deal = models.SmallIntegerField(default=0)
    first_seat = models.SmallIntegerField(null=True)

    class Meta:
        indexes = [models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="review_due")]

    def __str__(self) -> str:
        return f"review of match {self.pk}"

    @property
    def state(self) -> str:
        return "running" if self.due_at else "done" if self.cards_done == self.cards else "failed"
