from django.db import models


class Pulse(models.Model):
    """When something last happened: the sweep, an outage, or a chore."""

    name = models.CharField(primary_key=True, max_length=40)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
