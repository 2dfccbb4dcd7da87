"""Work that must not hold up a web process's event loop: it runs on a thread, or in a task of its own."""

import asyncio
import logging
import select
import threading
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache, partial
from queue import SimpleQueue
from typing import Any, NamedTuple, ParamSpec, TypeVar

from django.conf import settings
from django.db import Error, connection, transaction

from games.common.database_errors import cause_of
from games.common.refusals import RefusedError

logger = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

_LARGEST_GROUP = 32
_postgresql_threads = ThreadPoolExecutor(9, "database")
_search_thread = ThreadPoolExecutor(1, "hints")
# However many sockets come and go, a card finds a free thread, or with SQLite joins their group.
low_priority = asyncio.Semaphore(6)
_background_tasks: set["asyncio.Task[Any]"] = set()


class _Call(NamedTuple):
    work: Callable[[], Any]
    answer: "asyncio.Future[Any]"


def in_thread(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> "asyncio.Future[T]":
    """Run on a database thread. The answer comes only when whatever it wrote has been committed."""
    loop, call = asyncio.get_running_loop(), partial(work, *args, **kwargs)
    if settings.CLUSTER:  # PostgreSQL groups commits by itself
        return loop.run_in_executor(_postgresql_threads, with_database, call)
    answer = loop.create_future()
    _sqlite_queue().put(_Call(call, answer))
    return answer


async def run_low_priority(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """As `in_thread`, for what a crowd may ask for all at once."""
    async with low_priority:
        return await in_thread(work, *args, **kwargs)


def run_search(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> "asyncio.Future[T]":
    """For a bot's search, which must not hold up anyone's card."""
    call = partial(work, *args, **kwargs)
    return asyncio.get_running_loop().run_in_executor(_search_thread, with_database, call)


@cache
def _sqlite_queue() -> "SimpleQueue[_Call]":
    """SQLite has one writer, so it gets one thread, which takes all the calls that are waiting as a group."""
    waiting: SimpleQueue[_Call] = SimpleQueue()

    def keep_writing() -> None:
        while True:
            group = [waiting.get()]
            group += [waiting.get() for _ in range(min(waiting.qsize(), _LARGEST_GROUP - 1))]
            outcomes = commit_together([call.work for call in group])
            with suppress(RuntimeError):  # the loop has closed
                group[0].answer.get_loop().call_soon_threadsafe(_answer, group, outcomes)

    threading.Thread(target=keep_writing, name="database", daemon=True).start()
    return waiting


def _answer(group: list[_Call], outcomes: list[Any]) -> None:
    for (_work, answer), outcome in zip(group, outcomes, strict=True):
        if not answer.cancelled():
            (answer.set_exception if isinstance(outcome, Exception) else answer.set_result)(outcome)


def commit_together(works: list[Callable[[], Any]]) -> list[Any]:
    """Each one's result or exception. They share one commit, since SQLite waits for the disk at every commit.

    If one fails with anything but a refusal, all are rolled back and run again one by one.
    """
    if len(works) > 1:
        committed: list[bool] = []
        with suppress(Exception), transaction.atomic():
            transaction.on_commit(partial(committed.append, True))
            outcomes = [_outcome(work, RefusedError) for work in works]
        if committed:
            return outcomes
    return [_outcome(partial(with_database, work), Exception) for work in works]


def _outcome(work: Callable[[], Any], expected: type[Exception]) -> Any:
    try:
        return work()
    except expected as error:
        return error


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
    """PostgreSQL writes to an idle connection only to close it, and then the pool's other ones are dead too."""
    if connection.connection is None or connection.in_atomic_block:
        return
    if not connection.connection.closed:
        idle = select.poll()
        idle.register(connection.connection, select.POLLIN)
        if not idle.poll(0):
            return
    connection.close()
    connection.pool.drain()  # type: ignore[attr-defined]


def spawn(work: Coroutine[Any, Any, T]) -> "asyncio.Task[T]":
    """Run in the background. The loop itself would not keep the task alive."""
    task = asyncio.get_running_loop().create_task(work)
    _background_tasks.add(task)
    task.add_done_callback(_background_tasks.discard)
    return task


async def log_failure(work: Callable[[], Awaitable[None]]) -> None:
    """For work in a loop, which one failure must not end."""
    try:
        await work()
    except Error as error:
        logger.warning("The database is down (%s)", cause_of(error))
    except Exception:
        logger.exception("A check of the sockets failed")
