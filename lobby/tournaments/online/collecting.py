"""Taking the tables' results into the tournament."""

from django.db.models.functions import Length
from msgspec import convert
from msgspec.structs import replace

from games import clock
from lobby.models import OnlineEncounter, Tournament
from lobby.tournaments import store
from lobby.tournaments.engine.duplicate import encounter_scores
from lobby.tournaments.engine.results import enter_if_unplayed
from lobby.tournaments.engine.standings import Result
from lobby.tournaments.online_encounters import Status

from . import duplicate

COLLECT, COLLECT_LARGE = "tournament results", "large tournament results"
# A state up to this size (about 40 pairs, all play all) is quick to change, so it skips the slow queue.
_SMALL_STATE = 100_000  # characters


def ask_to_collect(tournament_id: str) -> None:
    store.announce(tournament_id)
    clock.wake(COLLECT, tournament_id)


def wake_overdue() -> None:
    """Collect the results whose job was lost."""
    waiting = OnlineEncounter.objects.filter(status=Status.PLAYED).order_by().values_list("tournament_id", flat=True)
    for tournament_id in waiting.distinct():
        clock.wake(COLLECT, tournament_id)


def collect_if_small(tournament_id: str) -> None:
    if Tournament.objects.alias(size=Length("state")).filter(pk=tournament_id, size__gt=_SMALL_STATE).exists():
        clock.wake(COLLECT_LARGE, tournament_id)
    else:
        collect(tournament_id)


def collect(tournament_id: str) -> None:
    tournament = Tournament.objects.filter(pk=tournament_id).defer("state").first()
    if tournament is None:
        return
    played = list(tournament.online_encounters.filter(status=Status.PLAYED))
    ready = [online for online in played if not online.duplicate]
    results = {online.key: convert(online.result, Result) for online in ready if online.result}
    fields = [duplicate.field_of(tournament, lot) or [] for lot in {each.lot for each in played if each.duplicate}]
    for field in fields:
        ready += (online for online in field if online.status == Status.PLAYED)
        results |= _against_the_field(field)

    def done() -> None:
        OnlineEncounter.objects.filter(pk__in=[each.pk for each in ready], status=Status.PLAYED).update(
            status=Status.COLLECTED
        )
        for field in fields:
            duplicate.open_replays(field)

    if ready:
        store.change(tournament_id, lambda state: enter_if_unplayed(state, results), store.By.TABLES, then=done)


def _against_the_field(field: list[OnlineEncounter]) -> dict[str, Result]:
    scores = encounter_scores({online.key: online.taken for online in field if online.taken})
    found = {each.key: convert(each.result, Result) for each in field if each.result and each.status == Status.PLAYED}
    return {key: replace(result, scores=scores.get(key, result.scores)) for key, result in found.items()}
