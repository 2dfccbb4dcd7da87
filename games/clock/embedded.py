"""Runs jobs on asyncio's timers, when the site is one process."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from games.runtime.threads import spawn

from .jobs import JOBS, Job, run
from .sweep import SWEEP

_sweeper = ThreadPoolExecutor(1, "sweep")
_quick = ThreadPoolExecutor(2, "clock")
_slow = ThreadPoolExecutor(1, "slow")
_loop: asyncio.AbstractEventLoop | None = None
_queued: set[tuple[str, str]] = set()


async def start() -> None:
    global _loop
    _loop = asyncio.get_running_loop()
    await _loop.run_in_executor(_sweeper, run, SWEEP)
    spawn(_keep_sweeping(_loop))


async def _keep_sweeping(loop: asyncio.AbstractEventLoop) -> None:
    while True:
        await asyncio.sleep(1)
        await loop.run_in_executor(_sweeper, run, SWEEP)


def set_timer(job: Job, key: str, delay: float) -> None:
    """Does nothing outside the server, such as in a command: the server's sweep will find the deadline."""
    if _loop is not None:
        _loop.call_soon_threadsafe(_loop.call_later, delay, _fire, job, key)


def waiting(*, slow: bool) -> int:
    return sum(JOBS[name].slow == slow for name, _key in list(_queued))


def _fire(job: Job, key: str) -> None:
    if (job.name, key) not in _queued:  # under load the sweep would queue it again and again
        _queued.add((job.name, key))
        (_slow if job.slow else _quick).submit(_run_queued, job, key)


def _run_queued(job: Job, key: str) -> None:
    _queued.discard((job.name, key))
    run(job.name, key)
