"""Long work on the database, in short transactions, so that no card waits on SQLite's one lock."""

import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from django.db import connection, transaction
from django.db.models import QuerySet

T = TypeVar("T")

SIZE = 50
# A writer that finds SQLite locked sleeps, and would never find it free if the next batch began at once.
_REST_SECONDS = 0.025


def batches(items: Sequence[T], size: int = SIZE) -> Iterator[Sequence[T]]:
    for start in range(0, len(items), size):
        if start and connection.vendor == "sqlite" and not connection.in_atomic_block:
            time.sleep(_REST_SECONDS)
        yield items[start : start + size]


def in_batches(
    rows: QuerySet[Any], change: Callable[[QuerySet[Any]], object], size: int = SIZE, spare: int = 0
) -> None:
    """Apply `change` to the rows, a batch at a time. The newest `spare` rows are left alone."""
    for batch in batches(list(rows.order_by("-pk").values_list("pk", flat=True)[spare:]), size):
        with transaction.atomic():
            change(rows.filter(pk__in=batch))


def delete_in_batches(rows: QuerySet[Any], size: int = SIZE, spare: int = 0) -> None:
    in_batches(rows, QuerySet.delete, size, spare)
