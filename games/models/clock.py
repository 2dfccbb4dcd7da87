from django.db import models


class Pulse(models.Model):
    """When something last happened: an outage, or a periodic job."""

    name = models.CharField(primary_key=True, max_length=40)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


class Uptime(models.Model):
    """A stretch of time through which the sweep ran. Ids give the true order, even where the clock has jumped."""

    since = models.DateTimeField()
    until = models.DateTimeField()

    def __str__(self) -> str:
        return f"from {self.since} until {self.until}"


class Failure(models.Model):
    """A job that has failed each time of late. One that keeps failing is set aside, and tried again now and then."""

    job = models.CharField(max_length=40)
    key = models.CharField(max_length=100, blank=True)  # blank for a periodic job
    cause = models.CharField(max_length=200)
    count = models.IntegerField("times", default=0)
    first_at = models.DateTimeField("since")
    last_at = models.DateTimeField("last")
    retry_at = models.DateTimeField("next try", null=True)  # null unless it is set aside

    class Meta:
        constraints = [models.UniqueConstraint(fields=["job", "key"], name="one_failure")]

    def __str__(self) -> str:
        return f"{self.job} {self.key}".strip()
