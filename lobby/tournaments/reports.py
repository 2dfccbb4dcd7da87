"""Results that pairs report. One counts when both pairs give it, in a way that one person could not."""

from collections import defaultdict
from enum import StrEnum
from typing import NamedTuple

from django.db import transaction
from django.urls import reverse
from msgspec import convert

from games.models import Player
from lobby.models import Tournament

from . import alerts, entry_links, store, wording
from .engine.progress import Encounter, TournamentProgress
from .engine.results import enter_if_unplayed
from .engine.standings import Result
from .online_encounters import as_json


class Report(NamedTuple):
    entry: int
    result: Result  # in the order of the encounter's sides
    by_link: bool  # or else anybody may have sent it, from the table's QR code


class Outcome(StrEnum):
    WAITING = "waiting"  # for the opponents or the desk
    DISPUTED = "disputed"  # the opponents gave another result
    COUNTED = "counted"
    OVERRULED = "overruled"  # another result stands


def pending(tournament: Tournament, progress: TournamentProgress) -> dict[str, list[Report]]:
    """The reports of each encounter that is still to be played, by its key."""
    found = defaultdict(list)
    for row in tournament.reported_results.all():
        if (encounter := progress.by_key.get(row.key)) and encounter.playable:
            result = convert(row.result, Result).seen_from(encounter.meeting[0])
            found[row.key].append(Report(row.entry, result, row.by_link))
    return dict(found)


def differ(reports: list[Report]) -> bool:
    return len({report.result for report in reports}) > 1


@transaction.atomic
def make(tournament_id: str, key: str, report: Report, player: Player | None) -> Outcome:
    """It never replaces a result, so it does no harm if it comes late or twice."""
    store.announce(tournament_id)  # first, because it locks the tournament's row
    tournament = store.find(tournament_id)
    progress = store.progress_of(tournament)
    encounter = progress.encounter(key)
    if not encounter.playable:
        return Outcome.COUNTED if _has_result(encounter, report.result) else Outcome.OVERRULED
    earlier = pending(tournament, progress).get(key, [])
    own = tournament.reported_results.filter(key=key, entry=report.entry)
    if report.by_link or not own.filter(by_link=True).exists():
        said = {"player": player, "by_link": report.by_link, "result": as_json(report.result)}
        own.update_or_create(tournament=tournament, key=key, entry=report.entry, defaults=said)
    reports = pending(tournament, progress)[key]
    if differ(reports) or not _is_confirmed(reports):
        if report not in earlier:
            _ask_to_confirm(tournament, encounter, report)
        return Outcome.DISPUTED if differ(reports) else Outcome.WAITING
    store.change(tournament_id, lambda state: enter_if_unplayed(state, {key: reports[0].result}), store.By.PAIRS)
    return Outcome.COUNTED


def _ask_to_confirm(tournament: Tournament, encounter: Encounter, report: Report) -> None:
    state, [other] = store.progress_of(tournament).state, set(encounter.meeting) - {report.entry}
    link = reverse("entry-link", args=[entry_links.links_of(tournament, [other])[other].code])
    result = wording.result_in_words(state, report.result)
    alerts.reported(tournament, state, encounter.key, result, by=report.entry, to=other, link=link)


def _is_confirmed(reports: list[Report]) -> bool:
    """Anybody can scan a table's code in the other pair's name. So only the winners may report without their link."""
    result = reports[0].result
    winner = None if result.winning_side is None else result.entries[result.winning_side]
    return len(reports) == 2 and all(report.by_link or report.entry == winner for report in reports)


def _has_result(encounter: Encounter, result: Result) -> bool:
    return encounter.result is not None and encounter.result.scores == result.seen_from(encounter.meeting[0]).scores
