import gzip
import json
import sqlite3
from contextlib import closing

import pytest
import time_machine
from msgspec import ValidationError

from games.tables.formats import FORMAT, upgraded
from games.tables.state import decode, encode
from tests.site.keep_release import RELEASES

BARE = [
    {"id": "t", "kind": "private"},
    {"id": "t", "kind": "private", "claim": {"seat": 1, "person": {"id": 1, "name": "Ana", "account": False}}},
    {
        "id": "t",
        "kind": "matchmade",
        "match": {
            "id": "m",
            "rules": {"tie": "void", "sweep": "points", "target": 4, "direction": "clockwise"},
            "since": "2026-01-01T00:00:00Z",
            "shuffle": {"number": 1, "dealer": 0, "secret": "s"},
        },
    },
]


@pytest.fixture
def released_states(tmp_path):
    found = []
    for packed in RELEASES.glob("*/*.sqlite3.gz"):
        (tmp_path / "copy").write_bytes(gzip.decompress(packed.read_bytes()))
        with closing(sqlite3.connect(tmp_path / "copy")) as database:
            found += [state for (state,) in database.execute("SELECT state FROM games_table")]
    return found


@time_machine.travel(0, tick=False)
def test_an_upgrade_spells_out_every_field_so_that_no_default_is_ever_read(released_states):
    assert len(released_states) >= 8
    for text in (*released_states, *map(json.dumps, BARE)):
        assert json.loads(upgraded(text)) == json.loads(encode(decode(text)))
        assert decode(text).format == FORMAT


def test_a_table_that_was_public_in_format_1_goes_back_to_its_owner(released_states):
    oldest = [text for text in released_states if json.loads(text).get("format", 1) == 1]
    [public] = [table for table in map(decode, oldest) if table.kind == "public"]
    assert public.lent_by == [public.usual_host.id]


def test_todays_format_is_read_as_it_is(released_states):
    text = encode(decode(released_states[0]))
    assert upgraded(text) is text


def test_a_later_format_is_refused_by_name():
    with pytest.raises(ValidationError, match=f"format {FORMAT + 1}"):
        decode(json.dumps({**BARE[0], "format": FORMAT + 1}))
