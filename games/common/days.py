"""The site's day, which decides the daily deals and the daily puzzle."""

from datetime import UTC, date, timedelta

from django.utils import timezone

CHANGE = timedelta(hours=5)  # after midnight UTC: night in Portugal, and past midnight in all of Brazil


def today() -> date:
    return (timezone.now().astimezone(UTC) - CHANGE).date()
