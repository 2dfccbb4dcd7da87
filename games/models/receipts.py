from django.db import models
from django.utils import timezone


class Receipt(models.Model):
    """Says that a form or a command has been taken, so that a repeat of it is not. See `games.runtime.idempotency`."""

    key = models.CharField(primary_key=True, max_length=64)
    taken_at = models.DateTimeField(default=timezone.now, db_index=True)
    answer = models.BinaryField(null=True)  # a form's, once it has one

    def __str__(self) -> str:
        return self.key
