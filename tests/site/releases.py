"""Bringing up what a release stored, in either mode, and playing on."""

import gzip
import json
import time
from dataclasses import asdict

import pytest

from games.common.text import search_keys
from games.records import read_record
from tests.clients import Visitor, is_over, play_until
from tests.cluster.ledger import query
from tests.pages import standings_in, words
from tests.site.keep_release import RELEASES, SECRET_KEY

each_release = pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda folder: folder.name)

# What the fixtures' pages must show. The wording is here, since it may change and a fixture may not.
WORDS_FOR = {
    "hall's scores": "301",
    "log": "Os Ases",
    "named table": "Os Silva",
    "closed season": "Closed on",
    "answered puzzle": "More puzzles",
    "day's result": "Deal by deal",
    "form": "after 8 deals",
    "real cards": "Real cards",
    "personal link": "Rui",
    "league's place": "Café Central",
    "reported result": "301",
}


def read_fixture(packed, facts):
    return gzip.decompress(packed.read_bytes()), json.loads(facts.read_text(encoding="utf-8"))


def an_hour_later(facts, folder):
    """The environment of a site that believes so. In real time the fixture's matches and cookies would have expired."""
    offset = facts["time"] + 3600 - time.time()
    # Its clock starts at the first reading. Left to a slow start, a web process would lag so far as to lose its lease.
    script = f"import time, time_machine\ntime_machine.travel(time.time() + {offset}).start()\ntime.time()\n"
    (folder / "sitecustomize.py").write_text(script)
    return {"PYTHONPATH": str(folder), "SUECA_SECRET_KEY": SECRET_KEY}


def as_known_to(then, now):
    """Without the fields that later releases have added."""
    return {name: as_known_to(then[name], now[name]) for name in then} if isinstance(then, dict) else now


def found_by(review):
    """Each deal's chances and costly cards, without the coach's words."""
    return [[deal["chances"], [mistake["index"] for mistake in deal["mistakes"]]] for deal in review["deals"]]


def returning(url, session):
    visitor = Visitor(url)
    visitor.keep_cookie("sessionid", session)
    return visitor


def assert_all_goes_on(site, url, facts):
    assert returning(url, facts["banned_session"]).post("/play/bots/").json()["code"] == "banned"
    veteran = facts["tables"]["practice"][0]["view"]["you"]["player"]["name"]
    assert (search_keys(veteran),) in query(site, "SELECT search_keys FROM games_participant")
    listed = query(site, "SELECT DISTINCT kind FROM games_match WHERE NOT unlisted")
    assert {"solo", "matchmade"} <= {kind for (kind,) in listed} <= {"solo", "matchmade", "public"}
    for page in facts.get("pages", ()):
        assert WORDS_FOR[page["shows"]] in words(returning(url, page["session"]).get(page["path"]))
        if page["shows"] == "closed season":
            _assert_family_is_whole(
                site, url, page, next(each for each in facts["pages"] if each["path"] == "/tables/")
            )
    if key := facts.get("push_key"):
        assert Visitor(url).post("/alerts/key/").json()["key"] == key
    if review := facts.get("review"):
        assert found_by(returning(url, review["session"]).get(review["path"]).json()) == review["found"]
    for seated in facts["tables"].values():
        _play_on(url, seated)
    assert query(site, "SELECT count(*) FROM lobby_ratingchange") == [(4,)]
    assert query(site, "SELECT job, key FROM games_failure") == []


def _assert_family_is_whole(site, url, friends_page, hosts_page):
    """The host and Rui played one match with two bots. Then the season was closed, and Rui said that he is coming."""
    rui, host = (returning(url, page["session"]) for page in (friends_page, hosts_page))
    table = friends_page["path"].split("/")[2]
    sat = "games_match JOIN games_participant ON games_match.id = match_id"
    columns = "name, seat, winner, score_0, score_1, sweeps_0, sweeps_1"
    rows = []
    for name, seat, winner, *figures in query(
        site, f"SELECT {columns} FROM {sat} WHERE table_id = '{table}' AND bot = ''"
    ):
        won = int(winner == seat % 2)
        rows.append([2 - won, [name], 1, won, *figures[seat % 2 :: 2], won])
    rows.sort()
    assert standings_in(rui.get(friends_page["path"]).text) == {"rows": rows, "winners": [rows[0][1]] * 2}
    boards = [each.get(f"/t/{table}/noticeboard/").json() for each in (host, rui)]
    assert [board["you"]["owner"] for board in boards] == [True, False]
    assert boards[0]["coming"] == [{"id": boards[1]["you"]["member"], "name": "Rui"}]


def _play_on(url, seated):
    visitors = [returning(url, each["session"]) for each in seated]
    tabs = [visitor.open_table(f"/t/{seated[0]['view']['table']['id']}/") for visitor in visitors]
    for tab, each in zip(tabs, seated, strict=True):
        then = {part: each["view"][part] for part in ("table", "match", "you")}
        del then["match"]["clock"], then["match"]["shuffle"], then["you"]["shuffle"]
        then["table"]["unlisted"] = then["table"]["kind"] not in ("solo", "matchmade", "public")
        if then["table"]["kind"] == "second" and then["you"]["host"]:
            then["you"]["may"] = sorted({*then["you"]["may"], "unlisted"})
        if then["table"]["kind"] in ("private", "second") and "start" in then["you"].get("may", ()):
            then["you"]["may"] = sorted({*then["you"]["may"], "end"})
        assert as_known_to(then, tab.view) == then
    play_until(tabs, is_over)
    assert tabs[0].view["match"]["ending"] == ("stopped" if then["match"]["practice"] else "won")
    record = read_record(visitors[0].get(f"/replays/{then['match']['id']}/record/").text)
    assert as_known_to(then["match"]["rules"], asdict(record.match.rules)) == then["match"]["rules"]
    for tab in tabs:
        tab.close()
