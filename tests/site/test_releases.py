"""What any release stored opens whole in this one."""

import json
import runpy
from contextlib import contextmanager

import pytest
from django.core.management import call_command

from games.records import read_record
from tests.clients import Visitor, is_over, play_until
from tests.cluster.ledger import query
from tests.device.node import on_the_phone
from tests.moderation.staff import Moderator
from tests.pages import standings_in, words
from tests.servers import Server
from tests.site.keep_release import ACCOUNT, RELEASES
from tests.site.releases import an_hour_later, as_known_to, assert_all_goes_on, each_release, read_fixture


@contextmanager
def serving(packed, facts, folder):
    database, facts = read_fixture(packed, facts)
    (folder / "data").mkdir()
    (folder / "data" / "sueca.sqlite3").write_bytes(database)
    with Server(folder, **an_hour_later(facts, folder)) as server:
        yield server, facts


@each_release
@pytest.mark.journey
def test_a_released_database_and_record_open_whole_and_its_running_match_goes_on(release, tmp_path):
    record = read_record((release / "match.sueca").read_bytes())
    assert (record.players[:2], record.match.winner in (0, 1), all(record.proofs)) == (("Amália", "Zé"), True, True)

    with serving(release / "sueca.sqlite3.gz", release / "facts.json", tmp_path) as (server, facts):
        amalia, ze = Visitor(server.url), Visitor(server.url)
        for replay in facts["replays"]:
            assert read_record(ze.get(replay + "record/").text).match == record.match
        ze.keep_cookie("sessionid", facts["guest_session"])
        guest = ze.open_table(facts["invite"])
        assert guest.view["you"]["hand"] == facts["guest_hand"]
        assert as_known_to(facts["match"], guest.view["match"]) == facts["match"]
        assert guest.next("chat")["lines"][0]["text"] == "Até sexta!"

        amalia.post("/account/login/", **ACCOUNT)
        host = amalia.open_table(facts["invite"])
        host.send("pause", paused=False)
        play_until([host, guest], is_over)
        assert sum(host.view["table"]["tally"]) == 2
        standings = ze.get(f"/t/{host.view['table']['id']}/standings/").text
        assert standings.count("<b>2</b> Matches") == 2
        won = host.view["table"]["tally"][host.view["you"]["seat"] % 2]
        assert f"With friends {won} {2 - won}" in words(amalia.get("/matches/"))
    assert query(server, "SELECT count(*) FROM lobby_report") == [(1,)]


@each_release
def test_every_kind_of_table_plays_on_from_mid_trick(release, tmp_path):
    with serving(release / "tables.sqlite3.gz", release / "tables.json", tmp_path) as (server, facts):
        assert_all_goes_on(server, server.url, facts)


def test_the_families_of_1_1_keep_every_row_of_every_season(tmp_path):
    """Release 1.1 stored three families and drew these pages. They carried and claimed seats, lost cookies, signed in,
    deleted their data, joined rows and closed seasons, at one table and at two."""
    release = RELEASES / "1.1"
    with serving(release / "families.sqlite3.gz", release / "families.json", tmp_path) as (server, facts):
        reader = Moderator(server)
        assert {path: standings_in(reader.get(path).text) for path in facts["standings"]} == facts["standings"]


@each_release
@pytest.mark.journey
def test_a_client_written_for_it_plays_a_match(release, server):
    client = runpy.run_path(release / "client.py")
    host = client["Visitor"](server.url).play_friends()
    guest = client["Visitor"](server.url).open_table(host.path).sit(1, "Zé")
    host.send("configure", rules={"tie": "void", "sweep": "points", "target": 1, "direction": "clockwise"})
    for text in ("Olá", "Vamos"):
        host.send("say", text=text)
        while (lines := guest.next("chat")["lines"])[-1]["text"] != text:
            pass
    assert [line["text"] for line in lines] == ["Olá", "Vamos"]
    host.send("start")
    client["play_until"]([host, guest], client["is_over"])
    record = read_record(Visitor(server.url).get(f"/replays/{host.view['match']['id']}/record/").text)
    assert (record.match.winner, all(record.proofs)) == (guest.view["match"]["winner"], True)


@pytest.mark.parametrize("file", sorted(RELEASES.glob("*/phone.json")), ids=lambda file: file.parent.name)
def test_what_a_phone_kept_plays_on_and_can_be_sent(file, db, client):
    kept = json.loads(file.read_text())
    script = """
        const seat = phone.sitAt(phone.restored(given));
        await seat.playUntil((view) => view.match.phase === "over");
        return seat.saves.at(-1).state.match.deals[0].played;
    """
    assert on_the_phone(script, kept["state"])[:6] == kept["state"]["match"]["deals"][0]["played"]
    sent = client.post("/play/device/matches/", {"account": "", "match": json.dumps(kept["unsent"])})
    assert client.get(sent.json()["replay"]).status_code == 200


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", "--check", "--dry-run")
