"""A duplicate round's deals: fixed by its draw, promised by their hashes, and secret until its last table ends."""

from games.bots import CLUB_VERSION, Level
from games.coach.par.playouts import play_on
from games.models import Deal, Ending
from games.models.players import FOREVER
from games.records import hash_of
from games.rules import Deal as DealInPlay
from games.tables.sources import GivenPacks, Pack
from lobby.models import OnlineEncounter, Tournament
from lobby.tournaments.access import derived
from lobby.tournaments.online_encounters import regulation_of

from .tables import matches_of

_FIRST_DEALER = 3


def secrets_of(tournament: Tournament, lot: str, deals: int) -> list[str]:
    """The secret of each deal's shuffle. Knowing one tells nothing about the next."""
    return [derived(tournament, f"deal {number} of {lot}").hex() for number in range(1, deals + 1)]


def hashes_of(tournament: Tournament, lot: str, deals: int) -> list[str]:
    return [hash_of(secret) for secret in secrets_of(tournament, lot, deals)]


def packs_of(tournament: Tournament, lot: str, deals: int) -> GivenPacks:
    return GivenPacks(tuple(map(Pack.from_secret, secrets_of(tournament, lot, deals))), _FIRST_DEALER, FOREVER)


def field_of(tournament: Tournament, lot: str) -> list[OnlineEncounter] | None:
    """The encounters that were given the round's deals, or None while any of them is unfinished."""
    field = list(tournament.online_encounters.filter(lot=lot, duplicate=True))
    unfinished = (*OnlineEncounter.LIVE, OnlineEncounter.Status.STOPPING)
    return field if field and not any(online.status in unfinished for online in field) else None


def open_replays(field: list[OnlineEncounter]) -> None:
    matches_of(field).update(visible_from=None)


def pars_of(online: OnlineEncounter) -> list[int]:
    """The first pair's card points in each of a table's deals, when `club` plays all four seats."""
    rules, pars = regulation_of(online).house_rules, []
    for stored in Deal.objects.filter(match__in=matches_of([online]).filter(ending=Ending.WON)):
        played = stored.replay()
        dealt = DealInPlay.from_hands(played.hands, played.dealer, played.turned)
        pars.append(play_on(dealt, (Level.CLUB,) * 4, rules, CLUB_VERSION).points[0])
    return pars
