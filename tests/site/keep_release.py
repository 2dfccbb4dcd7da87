"""Makes a release's fixtures on the real server: python -m tests.site.keep_release VERSION"""

import gzip
import json
import os
import shutil
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import django

from tests import clients
from tests.clients import Visitor, is_over, play_until
from tests.device.node import on_the_phone
from tests.servers import ROOT, Server

RELEASES = ROOT / "tests" / "fixtures" / "releases"
SECRET_KEY = "a key for the fixtures of the releases, and for nothing else at all"
ACCOUNT = {"username": "Amália", "password": "sete de copas"}


def use_the_site(server):
    """An account and a guest finish a match, talk, report and import, and stop in the middle of the rematch."""
    amalia, ze = Visitor(server.url), Visitor(server.url)
    amalia.post("/account/signup/", **ACCOUNT)
    host = amalia.play_friends()
    guest = ze.open_table(host.path).sit(1, "Zé")
    host.send("say", text="Até sexta!")
    host.send("start")
    play_until([host, guest], is_over)
    replay = f"/replays/{host.view['match']['id']}/"
    record = amalia.get(replay + "record/").text
    imported = ze.post("/replays/import/", text=record).path
    amalia.post(f"/report/?player={guest.view['you']['player']['id']}&table={host.view['table']['id']}", reason="abuse")

    def at_the_stop(view):
        deal = view["match"]["deal"]
        return not is_over(view) and deal and deal["number"] == 2 and len(deal["tricks"]) >= 3

    host.send("configure", rules={"tie": "carry", "sweep": "tricks", "target": 10, "direction": "clockwise"})
    host.send("start")
    play_until([host, guest], at_the_stop)
    host.send("pause", paused=True)
    view = guest.until(lambda view: view["table"]["paused"])
    facts = {
        "time": time.time(),
        "invite": host.path,
        "replays": [replay, imported],
        "guest_session": ze.cookies["sessionid"],
        "guest_hand": view["you"]["hand"],
        "match": {name: view["match"][name] for name in ("id", "rules", "score", "results", "deal")},
    }
    return record, facts


ON_A_PHONE = """
    const seat = phone.sitAt(phone.newState({ player: phone.player }));
    await seat.playUntil((view) => view.match.phase === "over");
    return { state: seat.saves[6].state, unsent: seat.saves.at(-1).finished };
"""


def main(version):
    kept = RELEASES / version
    kept.mkdir(parents=True)
    with TemporaryDirectory() as folder, Server(folder, SUECA_SECRET_KEY=SECRET_KEY) as server:
        record, facts = use_the_site(server)
        server.manage("backup", "copy", check=True)
        database = Path(folder, "copy", "sueca.sqlite3").read_bytes()
    (kept / "sueca.sqlite3.gz").write_bytes(gzip.compress(database, mtime=0))
    (kept / "match.sueca").write_text(record, encoding="utf-8")
    (kept / "facts.json").write_text(json.dumps(facts, indent=1) + "\n")
    (kept / "phone.json").write_text(json.dumps(on_the_phone(ON_A_PHONE)) + "\n")
    shutil.copy(clients.__file__, kept / "client.py")


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    main(sys.argv[1])
