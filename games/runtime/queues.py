"""A cluster's two queues of tasks, and the Redis that holds them."""

from functools import cache

from django.conf import settings
from redis import ConnectionPool, Redis

CLOCK_QUEUE, SLOW_QUEUE = "clock", "slow"


@cache
def redis() -> Redis:
    """For what is kept beside the tasks. It fails quickly rather than try again."""
    assert settings.REDIS_URL is not None
    pool = ConnectionPool.from_url(settings.REDIS_URL, socket_timeout=1, socket_connect_timeout=1)
    return Redis(connection_pool=pool)
