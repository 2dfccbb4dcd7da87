"""The threads on which a web process does what would block its event loop."""

import asyncio
import select
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.conf import settings
from django.db import Error, connection

P = ParamSpec("P")
T = TypeVar("T")

# SQLite has one writer, so more threads would only queue on its lock.
_actions = ThreadPoolExecutor(4 if settings.CLUSTER else 1, "actions")
_thinker = ThreadPoolExecutor(1, "hints")


def with_database(work: Callable[[], T]) -> T:
    """Keep this thread's connection from one call to the next, unless it has broken."""
    if settings.CLUSTER:
        _drop_dead_connections()
    try:
        return work()
    except Error:
        if not connection.in_atomic_block:
            connection.close()
        raise


def _drop_dead_connections() -> None:
    """PostgreSQL says nothing to an idle connection unless it is closing it, and then the pool's are dead too."""
    if connection.connection is None or connection.in_atomic_block:
        return
    if not connection.connection.closed:
        idle = select.poll()
        idle.register(connection.connection, select.POLLIN)
        if not idle.poll(0):
            return
    connection.close()
    connection.pool.drain()  # type: ignore[attr-defined]


def in_thread(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> "asyncio.Future[T]":
    return asyncio.get_running_loop().run_in_executor(_actions, with_database, partial(work, *args, **kwargs))


def think(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> "asyncio.Future[T]":
    """For a bot's search, which must not hold up anyone's card."""
    return asyncio.get_running_loop().run_in_executor(_thinker, partial(work, *args, **kwargs))
