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
from lobby.tournaments.online_encounters import Status, regulation_of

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
    # A no-show need not wait for the other tables.
    ready = [online for online in played if not (online.duplicate and online.taken)]
    fields = [duplicate.field_of(tournament, lot) or [] for lot in {each.lot for each in played if each.duplicate}]
    compared = [[online] for online in ready if online.taken and regulation_of(online).duplicate]
    for field in fields:
        compared.append([online for online in field if online.taken])
        ready += (online for online in compared[-1] if online.status == Status.PLAYED)
    scores = {key: score for tables in compared for key, score in _compare(tables).items()}
    found = {online.key: convert(online.result, Result) for online in ready if online.result}
    results = {key: replace(result, scores=scores.get(key, result.scores)) for key, result in found.items()}

    def done() -> None:
        OnlineEncounter.objects.filter(pk__in=[each.pk for each in ready], status=Status.PLAYED).update(
            status=Status.COLLECTED
        )
        for field in fields:
            duplicate.open_replays(field)

    if ready:
        store.change(tournament_id, lambda state: enter_if_unplayed(state, results), store.By.TABLES, then=done)


def _compare(tables: list[OnlineEncounter]) -> dict[str, tuple[int, int]]:
    """The scores of tables that held the same cards. A table on its own is compared with bots."""
    pars: list[int] = []
    if len(tables) == 1 and tables[0].status == Status.PLAYED:
        pars = duplicate.pars_of(tables[0])
        OnlineEncounter.objects.filter(pk=tables[0].pk).update(pars=pars)
    return encounter_scores({online.key: online.taken for online in tables}, pars)
