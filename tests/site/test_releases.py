"""What any release stored opens whole in this one."""

import gzip
import json
import sqlite3
import sys
from contextlib import closing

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


@pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda folder: folder.name)
def test_a_released_database_and_record_open_whole_and_its_running_match_goes_on(release, tmp_path):
    facts = json.loads((release / "facts.json").read_text())
    record = read_record((release / "match.sueca").read_bytes())
    assert (record.players[:2], record.match.winner in (0, 1), all(record.proofs)) == (("Amália", "Zé"), True, True)

    database = tmp_path / "data" / "sueca.sqlite3"
    database.parent.mkdir()
    database.write_bytes(gzip.decompress((release / "sueca.sqlite3.gz").read_bytes()))
    command = [sys.executable, "-c", AN_HOUR_LATER.format(time=facts["time"], root=str(ROOT))]
    with Server(tmp_path, command=command, SUECA_SECRET_KEY=SECRET_KEY) as server:
        amalia, ze = Visitor(server.url), Visitor(server.url)
        for replay in facts["replays"]:
            assert read_record(ze.get(replay + "record/").text).match == record.match
        ze.keep_cookie("sessionid", facts["guest_session"])
        guest = ze.open_table(facts["invite"])
        assert guest.view["you"]["hand"] == facts["guest_hand"]
        assert {name: guest.view["match"][name] for name in facts["match"]} == facts["match"]
        assert guest.next("chat")["lines"][0]["text"] == "Até sexta!"

        amalia.post("/account/login/", **ACCOUNT)
        host = amalia.open_table(facts["invite"])
        host.send("pause", paused=False)
        play_until([host, guest], is_over)
        assert sum(host.view["table"]["tally"]) == 2
    with closing(sqlite3.connect(database)) as stored:
        assert stored.execute("SELECT count(*) FROM lobby_report").fetchone() == (1,)


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", "--check", "--dry-run")
