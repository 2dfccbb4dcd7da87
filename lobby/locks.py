"""A named lock that holds across all processes."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from games.clock.uptime import pulse


@contextmanager
def locked(name: str) -> Iterator[None]:
    """A transaction that starts by writing one row, so any other of the same name waits for its end."""
    with transaction.atomic():
        pulse(f"lock: {name}")
        yield
