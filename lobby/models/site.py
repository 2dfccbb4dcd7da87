from django.db import models


class Operator(models.Model):
    """Who runs this site, for the privacy page. There is one row at most."""

    name = models.CharField(max_length=100)
    contact = models.CharField(max_length=100, blank=True)

    def __str__(self) -> str:
        return self.name
