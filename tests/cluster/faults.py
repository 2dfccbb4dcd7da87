"""One fault, and how long the tables take to get over it."""

import time
from typing import NamedTuple

from tests.cluster.ledger import stored_versions
from tests.servers import Server, wait_for

EMPTY_REDIS, EMBEDDED = "empty-redis", "embedded"
RECOVERY_SECONDS = 10
_PATIENCE = 90


class Recovery(NamedTuple):
    """Seconds from the part's return until every player of every table had seen that much more."""

    card: float
    trick: float  # four cards, so every seat has played, bots included


def inflict(fault, site, crowd, while_down):
    """A fault is the name of a part to kill with SIGKILL and start again, EMPTY_REDIS or EMBEDDED."""
    if fault == EMPTY_REDIS:
        site.redis.empty()
    else:
        part = site if isinstance(site, Server) else site.parts[fault]
        part.kill()
        try:
            while_down()
        finally:
            part.start()
    returned_at, versions = time.monotonic(), stored_versions(site)

    def seconds_until(cards):
        wait_for(lambda: crowd.have_reached(versions, cards), f"every table to move after {fault}", _PATIENCE)
        return time.monotonic() - returned_at

    return Recovery(seconds_until(1), seconds_until(4))
