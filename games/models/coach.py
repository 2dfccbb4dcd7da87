"""The coach's reviews and puzzles."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from .matches import Deal, Match
from .players import Player


class Review(models.Model):
    """The coach's review of a match, which grows card by card."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="review")
    # Each a `games.bots.DealReview`, with any cards that are still `unjudged`. Deals past the end are not begun.
    deals = models.JSONField(default=list)
    cards_done = models.IntegerField(default=0)
    cards = models.IntegerField()
    due_at = models.DateTimeField(null=True)  # when the next slice may be taken up; null once finished or given up
    attempts = models.SmallIntegerField(default=0)  # how often the next slice has been tried
    # Until it is finished: who asked for it, and what they want reviewed first.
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


class PuzzleAnswer(models.Model):
    """A player's first answer to a shipped puzzle. Their level follows from these."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="puzzle_answers", db_index=False)
    puzzle = models.CharField(max_length=10)
    card = models.CharField(max_length=2)
    solved = models.BooleanField()
    difficulty = models.SmallIntegerField()  # as it was then, since a later release may change or drop the puzzle
    answered_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "puzzle"], name="one_answer_to_a_puzzle")]

    def __str__(self) -> str:
        return f"answer to {self.puzzle}"


class OwnPuzzle(models.Model):
    """A costly card that a review found, which comes back to its player until they solve it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="own_puzzles", db_index=False)
    deal = models.ForeignKey(Deal, models.CASCADE, related_name="+")
    index = models.SmallIntegerField()  # of the card
    puzzle = models.CharField(max_length=10)
    examined = models.BooleanField(default=False)
    solution = models.JSONField(null=True)  # once it has been examined, if it has a clear answer
    due_at = models.DateTimeField(null=True)  # null once solved

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "puzzle"], name="one_own_puzzle_a_position")]
        indexes = [models.Index(fields=["id"], condition=Q(examined=False), name="own_puzzle_unexamined")]

    def __str__(self) -> str:
        return f"own puzzle {self.puzzle}"
