"""Where a web process does what must not hold up its event loop: on a thread, or in a task of its own."""

import asyncio
import logging
import select
import threading
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache, partial
from queue import SimpleQueue
from typing import Any, ParamSpec, TypeVar

from django.conf import settings
from django.db import Error, connection

from games.common.database_errors import cause_of

logger = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")
_Action = tuple[Callable[[], Any], asyncio.Future[Any]]

# SQLite has one writer, so more threads would only queue on its lock.
_ACTION_THREADS = 10 if settings.CLUSTER else 1
# However many sockets come and go, a card finds a free thread, or with SQLite waits behind two.
arriving = asyncio.Semaphore(7 if settings.CLUSTER else 2)
_thinker = ThreadPoolExecutor(1, "hints")
_running: set["asyncio.Task[Any]"] = set()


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
    """Every card comes this way, and an executor's second future and its locks would add a twentieth to its cost."""
    answer = asyncio.get_running_loop().create_future()
    _actions().put((partial(work, *args, **kwargs), answer))
    return answer


@cache
def _actions() -> "SimpleQueue[_Action]":
    actions: SimpleQueue[_Action] = SimpleQueue()
    for number in range(_ACTION_THREADS):
        threading.Thread(target=_keep_acting, args=[actions], name=f"actions_{number}", daemon=True).start()
    return actions


def _keep_acting(actions: "SimpleQueue[_Action]") -> None:
    while True:
        work, answer = actions.get()
        if answer.cancelled():
            continue
        try:
            settle = partial(answer.set_result, with_database(work))
        except Exception as error:
            settle = partial(answer.set_exception, error)
        with suppress(RuntimeError):  # the loop has closed
            answer.get_loop().call_soon_threadsafe(_unless_cancelled, answer, settle)


def _unless_cancelled(answer: "asyncio.Future[Any]", settle: Callable[[], None]) -> None:
    if not answer.cancelled():
        settle()


async def behind_cards(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """As `in_thread`, for what a crowd may ask for all at once."""
    async with arriving:
        return await in_thread(work, *args, **kwargs)


def think(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> "asyncio.Future[T]":
    """For a bot's search, which must not hold up anyone's card."""
    return asyncio.get_running_loop().run_in_executor(_thinker, partial(work, *args, **kwargs))


def spawn(work: Coroutine[Any, Any, T]) -> "asyncio.Task[T]":
    """Run in the background; the loop itself would not keep the task alive."""
    task = asyncio.get_running_loop().create_task(work)
    _running.add(task)
    task.add_done_callback(_running.discard)
    return task


async def guarded(check: Callable[[], Awaitable[None]]) -> None:
    """For what is done again and again, where one failure must not be the last."""
    try:
        await check()
    except Error as error:
        logger.warning("The database is down (%s)", cause_of(error))
    except Exception:
        logger.exception("A check of the sockets failed")
