"""Heartbeats of the workers and beat, once a second: in Redis for /healthz, and in a file for their container."""

from contextlib import suppress

from django.conf import settings
from redis import RedisError

from games.runtime.queues import CLOCK_QUEUE, SLOW_QUEUE, redis

WORKERS = {CLOCK_QUEUE: "worker", SLOW_QUEUE: "slow-worker"}
BEAT = "beat"
_LEASE_SECONDS = 4


def _key(part: str) -> str:
    return f"sueca:alive:{part}"


def show(*parts: str) -> None:
    for part in parts:
        with suppress(RedisError, OSError):
            redis().set(_key(part), 1, ex=_LEASE_SECONDS)
            (settings.DATA_DIR / f"{part}.alive").touch()


def silent_parts() -> list[str]:
    """The parts with no recent heartbeat. If Redis is down, only Redis is listed."""
    try:
        return [part for part in (*WORKERS.values(), BEAT) if not redis().exists(_key(part))]
    except RedisError:
        return ["redis"]
