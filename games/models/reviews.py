from django.db import models
from django.db.models import Q

from .matches import Match


class Review(models.Model):
    """The coach's review of a match, which grows deal by deal."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="review")
    deals = models.JSONField(default=list)  # each a `games.bots.DealReview`
    cards_done = models.IntegerField(default=0)
    cards = models.IntegerField()
    due_at = models.DateTimeField(null=True)  # when the next deal may be taken up; null once finished or given up
    attempts = models.SmallIntegerField(default=0)  # at the next deal

    class Meta:
        indexes = [models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="review_due")]

    def __str__(self) -> str:
        return f"review of match {self.pk}"
