"""What 1.1 stored and exported, beside what 1.1 showed of it after every change."""

import gzip
import json
from base64 import b64decode
from importlib import import_module
from pathlib import Path
from random import Random

import pytest
from django.apps import apps
from django.test import Client
from django.utils import timezone

from lobby.models import Series, Tournament
from lobby.tournaments.desk.log import edits_in_words, edits_of
from lobby.tournaments.desk.rules_form import take_in_rules
from lobby.tournaments.engine import changes
from lobby.tournaments.engine.progress import TournamentProgress
from lobby.tournaments.engine.state import State, decode
from lobby.tournaments.sheets import importing
from lobby.tournaments.sheets.grid import grids_of
from tests.pages import words
from tests.tournaments.desk import Desk

FIXTURE = Path(__file__).parent.parent / "fixtures/tournaments/1.1.json.gz"
[MIGRATION] = (Path(__file__).parents[2] / "lobby/migrations").glob("*_results_by_who_met.py")

each_tournament = pytest.mark.parametrize(
    "kept", json.loads(gzip.decompress(FIXTURE.read_bytes())), ids=lambda kept: kept["name"]
)


def shown(state):
    progress, name = TournamentProgress(state), {id_: entry.label for id_, entry in state.entries.items()}
    return {
        "standings": [
            sorted([a.place, name[a.entry], a.played, a.points] for a in b) for b in progress.standings.values()
        ],
        "podium": [[place, name[entry]] for place, entry in progress.podium],
        "counted": sum(each.entered for each in progress.in_order),
    }


@each_tournament
def test_it_opens_as_it_was_and_undoing_retraces_its_history(db, kept):
    row = Tournament.objects.create(state=kept["state"])
    for number, change in enumerate(kept["log"], 1):
        row.changes.create(revision=number, by="desk", edits=change["edits"])
    import_module(f"lobby.migrations.{MIGRATION.stem}").upgrade(apps, None)
    state = decode(Tournament.objects.get().state)
    assert shown(state) == kept["shown"]
    assert len(state.results) == len(json.loads(kept["state"])["results"])
    for change, was in zip(row.changes.all(), reversed(kept["log"]), strict=True):
        assert edits_in_words(edits_of(change), TournamentProgress(state)) or not change.edits
        changes.undo(state, edits_of(change))
        assert shown(state) == was["before"]


@each_tournament
@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_its_exports_give_the_same_standings(kept, kind):
    grids = list(grids_of(b64decode(kept["xlsx"]) if kind == "xlsx" else kept["csv"].encode()))
    state = State("Copy") if kind == "xlsx" else State("Copy", decode(kept["state"]).regulation)
    take_in_rules(state, grids)
    importing.take_in(state, grids, Random(0), timezone.now())
    copy = shown(state)
    assert copy["standings"] == kept["shown"]["standings"]
    assert sorted(copy["podium"]) == sorted(kept["shown"]["podium"])


def test_its_pairs_get_links_and_a_waiting_report_stays_with_its_pair(db):
    desk = Desk.create(pairs=4).draw()
    desk.row.entry_links.all().delete()
    Series.objects.all().delete()
    for side, scores in enumerate(([300, 180], [180, 300])):
        desk.row.reported_results.create(key="g1-1-4", entry=side, result={"entries": [1, 4], "scores": scores})
    [path] = MIGRATION.parent.glob("*_links_and_series.py")
    for operation in import_module(f"lobby.migrations.{path.stem}").Migration.operations:
        operation.code(apps, None)
    assert "Sent by P1 P1 300 P4 180" in words(Client().get(desk.link_of(4)))
    assert "/founder/" in desk.get("share/").text
