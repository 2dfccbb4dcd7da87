from django.db import models


class Usage(models.Model):
    """How much of one limit someone has spent. It is stored so that limits hold across processes."""

    key = models.CharField(primary_key=True, max_length=100)
    spent = models.IntegerField()
    resets_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key
