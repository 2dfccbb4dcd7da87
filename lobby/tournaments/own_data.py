"""What tournaments hold of a player. The privacy page says the same."""

from contextlib import suppress
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from msgspec import convert
from msgspec.structs import replace

from games.common.refusals import RefusedError
from games.models import Player, Table
from games.tables.actions.matches import close_table
from games.tables.store import change_table
from lobby.models import Notification, Organiser, Series, Tournament

from . import store
from .engine.state import Entry, State
from .online.tables import matches_of
from .online_encounters import as_json

_LISTED = 20


def tournaments_of(player: Player) -> QuerySet[Tournament]:
    """The tournaments that a player runs (`has_desk`) or plays in, the latest first."""
    theirs = Q()
    for rows in (player.desks, player.entrants, player.sign_ups, player.followed_entries):
        theirs |= Q(pk__in=rows.values("tournament"))
    has_desk = Exists(Organiser.objects.filter(tournament=OuterRef("pk"), player=player))
    found = Tournament.objects.filter(theirs, hidden=False).annotate(has_desk=has_desk)
    return found.only("name", "used_at").order_by("-used_at")[:_LISTED]


def data_of(player: Player) -> dict[str, Any]:
    entered = []
    for entrant in player.entrants.select_related("tournament"):
        state = store.progress_of(entrant.tournament).state
        if entry := state.entry_with(entrant.person):
            pair = state.entries[entry]
            entered.append(
                {"tournament_id": entrant.tournament_id, "pair": pair.label, "name": pair.names[entrant.person]}
            )
    return {
        "organised": list(player.desks.values("tournament_id", "tournament__name", "founder")),
        "changes": list(player.tournament_changes.values("tournament_id", "at", "revision", "event")),
        "signed_up": list(player.sign_ups.values("tournament_id", "first", "second", "name", "created_at")),
        "entered": entered,
        "followed": list(player.followed_entries.values("tournament_id", "entry")),
        "results_reported": list(player.reported_results.values("tournament_id", "result")),
    }


def forget(player: Player) -> None:
    """For a player who deletes their data: delete the tournaments that only they run, and their name from others."""
    for desk in player.desks.select_related("tournament").defer("upload"):
        if not desk.tournament.organisers.exclude(player=player).exists():
            delete_tournament(desk.tournament)
    for entrant in player.entrants.select_related("tournament"):
        _remove_name(entrant.tournament, entrant.person)


def delete_tournament(tournament: Tournament) -> None:
    close_tables(Table.objects.filter(online_encounter__tournament=tournament))
    matches_of(list(tournament.online_encounters.filter(duplicate=True))).update(visible_from=None)
    store.announce(tournament.pk)
    Notification.objects.filter(topic__startswith=tournament.pk).delete()
    tournament.delete()
    Series.objects.filter(pk=tournament.series_id or 0, editions=None).delete()


def close_tables(tables: QuerySet[Table]) -> None:
    for table_id in list(tables.filter(closed=False).values_list("id", flat=True)):
        with suppress(RefusedError):  # closed meanwhile
            change_table(table_id, close_table)


def _remove_name(tournament: Tournament, person: int) -> None:
    """Remove the name from both the state and the log, so that logged changes can still be undone."""

    def nameless(entry: Entry) -> Entry:
        if not entry.names.get(person):
            return entry
        mark = f"#{person}"
        first, second, substitute = (entry.names | {person: mark}).values()
        name = " & ".join(mark if part == entry.names[person] else part for part in entry.name.split(" & "))
        return replace(entry, players=(first, second), substitute=substitute, name=name)

    def in_state(state: State) -> None:
        state.entries = {id_: nameless(entry) for id_, entry in state.entries.items()}

    def in_log() -> None:
        tournament.sign_ups.filter(person=person).delete()
        for change in tournament.changes.iterator(chunk_size=50):
            edits = [
                [section, key, *(each and as_json(nameless(convert(each, Entry))) for each in values)]
                if section == "entries"
                else [section, key, *values]
                for section, key, *values in change.edits
            ]
            if edits != change.edits:
                left = [edit for edit in edits if edit[2] != edit[3]]
                row = tournament.changes.filter(pk=change.pk)
                row.update(edits=left) if left else row.delete()

    store.change(tournament.pk, in_state, store.By.SITE, then=in_log)
