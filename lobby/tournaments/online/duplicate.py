"""A duplicate round's deals: fixed by its draw, promised by their hashes, and shut until its last table is done."""

from games.models.players import FOREVER
from games.records import hash_of
from games.tables.sources import GivenPacks, Pack
from lobby.models import Sitting, Tournament
from lobby.tournaments.access import derived

from .tables import matches_of

_FIRST_DEALER = 3


def secrets_of(tournament: Tournament, lot: str, deals: int) -> list[str]:
    """One for each deal. A table is shown each as its deal ends, and learns nothing of the next from it."""
    return [derived(tournament, f"deal {number} of {lot}").hex() for number in range(1, deals + 1)]


def hashes_of(tournament: Tournament, lot: str, deals: int) -> list[str]:
    return [hash_of(secret) for secret in secrets_of(tournament, lot, deals)]


def packs_of(tournament: Tournament, lot: str, deals: int) -> GivenPacks:
    return GivenPacks(tuple(map(Pack.from_secret, secrets_of(tournament, lot, deals))), _FIRST_DEALER, FOREVER)


def field_of(tournament: Tournament, lot: str) -> list[Sitting] | None:
    """The tables that had the deals, once none is still to play them. No table gets them later."""
    field = list(tournament.sittings.filter(lot=lot, duplicate=True))
    unfinished = (*Sitting.LIVE, Sitting.Status.STOPPING)
    return field if field and not any(sitting.status in unfinished for sitting in field) else None


def open_replays(field: list[Sitting]) -> None:
    matches_of(field).update(visible_from=None)
