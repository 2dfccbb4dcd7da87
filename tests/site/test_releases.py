"""What any release stored opens whole in this one."""

import gzip
import json
import sqlite3
import sys
from contextlib import closing
from dataclasses import asdict

import pytest
from django.core.management import call_command

from games.records import read_record
from tests.clients import Visitor, is_over, play_until
from tests.servers import ROOT, Server
from tests.site.keep_release import ACCOUNT, RELEASES, SECRET_KEY

# The server believes that an hour has passed: in real time the fixture's match and cookies would have expired.
AN_HOUR_LATER = """
import sys, time_machine
time_machine.travel({time} + 3600).start()
sys.path.insert(0, {root!r})
from sueca_site.cli import main
main()
"""


each_release = pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda folder: folder.name)


def serving(packed, facts, folder):
    (folder / "data").mkdir()
    (folder / "data" / "sueca.sqlite3").write_bytes(gzip.decompress(packed.read_bytes()))
    command = [sys.executable, "-c", AN_HOUR_LATER.format(time=facts["time"], root=str(ROOT))]
    return Server(folder, command=command, SUECA_SECRET_KEY=SECRET_KEY)


def as_known_to(then, now):
    """Without the fields that later releases have added."""
    return {name: as_known_to(then[name], now[name]) for name in then} if isinstance(then, dict) else now


def returning(server, session):
    visitor = Visitor(server.url)
    visitor.keep_cookie("sessionid", session)
    return visitor


@each_release
def test_a_released_database_and_record_open_whole_and_its_running_match_goes_on(release, tmp_path):
    facts = json.loads((release / "facts.json").read_text())
    record = read_record((release / "match.sueca").read_bytes())
    assert (record.players[:2], record.match.winner in (0, 1), all(record.proofs)) == (("Amália", "Zé"), True, True)

    with serving(release / "sueca.sqlite3.gz", facts, tmp_path) as server:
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
    with closing(sqlite3.connect(server.data_dir / "sueca.sqlite3")) as stored:
        assert stored.execute("SELECT count(*) FROM lobby_report").fetchone() == (1,)


@each_release
def test_every_kind_of_table_plays_on_from_mid_trick(release, tmp_path):
    facts = json.loads((release / "tables.json").read_text(encoding="utf-8"))
    with serving(release / "tables.sqlite3.gz", facts, tmp_path) as server:
        assert returning(server, facts["banned_session"]).post("/play/bots/").json()["code"] == "banned"
        with closing(sqlite3.connect(server.data_dir / "sueca.sqlite3")) as stored:
            assert ("gaivota",) in stored.execute("SELECT name_key FROM games_namepart").fetchall()
        for seated in facts["tables"].values():
            address = f"/t/{seated[0]['view']['table']['id']}/"
            tabs = [returning(server, each["session"]).open_table(address) for each in seated]
            for tab, each in zip(tabs, seated, strict=True):
                then = {part: each["view"][part] for part in ("table", "match", "you")}
                del then["match"]["clock"], then["match"]["shuffle"], then["you"]["shuffle"]
                assert as_known_to(then, tab.view) == then
            play_until(tabs, is_over)
            assert tabs[0].view["match"]["ending"] == ("stopped" if then["match"]["practice"] else "won")
            record = read_record(Visitor(server.url).get(f"/replays/{then['match']['id']}/record/").text)
            assert as_known_to(then["match"]["rules"], asdict(record.match.rules)) == then["match"]["rules"]
    with closing(sqlite3.connect(server.data_dir / "sueca.sqlite3")) as stored:
        assert stored.execute("SELECT count(*) FROM lobby_ratingchange").fetchone() == (4,)


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", "--check", "--dry-run")
