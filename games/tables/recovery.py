"""The two ways back for a table that is set aside."""

from contextlib import suppress

from django.db import transaction
from django.utils import timezone

from games.clock import failures
from games.common.refusals import RefusedError
from games.models import Ending, Table

from . import archive
from .actions.people import settle
from .policy import POLICIES, SOLO
from .state import TableState
from .store import TICK, bring_back, change_table


def try_again(table_id: str) -> None:
    """Put a table back in use, since its state or the code that failed on it may have been mended."""
    bring_back(table_id)
    with suppress(RefusedError):  # set aside again, or closed
        change_table(table_id, settle)  # its sockets closed meanwhile


@transaction.atomic
def reset_table(row: Table) -> None:
    """Discard a table's state and stop its match. A permanent table opens again empty; any other closes."""
    policy = POLICIES.get(row.kind, SOLO)
    bring_back(row.id, instead=TableState(row.id, policy.kind, closed=not policy.permanent))
    for match in row.matches.filter(ending=""):
        match.ending, match.ended_at = Ending.STOPPED, timezone.now()
        match.save()
        archive.announce_end(match)
    failures.forget(TICK, row.id)
