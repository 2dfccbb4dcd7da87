"""What each match came to for each of its players."""

from django.db import models

from games.models import Match, Player


class Outcome(models.Model):
    """Derived from the match's participants when it ends, so that a long history is added up in one pass."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="outcomes", db_index=False)
    match = models.ForeignKey(Match, models.CASCADE, related_name="+", db_index=False)
    partner = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="partners_outcomes")
    won = models.BooleanField(null=True)  # None for a draw
    sweeps = models.SmallIntegerField()  # by their pair

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "player"], name="one_outcome_a_match")]
        indexes = [models.Index(fields=["player", "partner", "won", "match", "sweeps"], name="outcome_by_player")]

    def __str__(self) -> str:
        return f"outcome for player {self.player_id}"
