"""Adds to a release's fixtures a site stopped in mid-trick at each kind of table, in both modes.

python -m tests.site.keep_tables VERSION, but not in the hour before the site's day changes: tests open it an hour on.
"""

import gzip
import json
import re
import subprocess
import sys
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from games.rules import PACK
from tests.clients import Visitor, is_over, play_until
from tests.cluster.harness import Cluster
from tests.cluster.processes import postgres_program
from tests.pages import Form, words
from tests.servers import Server, wait_for
from tests.site.keep_release import RELEASES, SECRET_KEY
from tests.site.releases import WORDS_FOR, found_by
from tests.tournaments.visitors import call_to_tables, create, sit_down, submit

SHORT = {"tie": "carry", "sweep": "tricks", "target": 2, "direction": "clockwise"}
BAN = """
from django.contrib.auth.models import User
from games.models import Player
from lobby.moderation import log, players
moderator = User.objects.create_superuser("Moderadora")
players.ban(log.Grounds(moderator, "Insultos"), Player.objects.get(pk={player}), None)
"""


def in_mid_trick(view):
    """With a person to play, so that the table stands still."""
    deal = view["match"] and view["match"]["deal"]
    if not deal or deal["turn"] is None or is_over(view):
        return False
    return len(deal["tricks"]) >= 2 and deal["trick"]["cards"] and view["seats"][deal["turn"]]["player"]


def friends_table(host, friend, **choices):
    tabs = [host.play_friends()]
    tabs.append(friend.open_table(tabs[0].path).sit(1, "Rui"))
    tabs[0].send("configure", rules=SHORT, **choices)
    tabs[0].send("start")
    return [(host, tabs[0]), (friend, tabs[1])]


def practice_table(player):
    tab = player.play_bots()
    play_until([tab], is_over)
    replay = f"/replays/{tab.view['match']['id']}/"
    return [(player, player.open_table(player.post(replay + "practice/", deal=1, card=0, seat=1).path))]


def matchmade_table(strangers):
    for stranger in strangers:
        stranger.post("/play/online/")
    queues = [stranger.socket("/ws/queue/") for stranger in strangers]
    return [(each, each.open_table(queue.next("seated")["url"])) for each, queue in zip(strangers, queues, strict=True)]


def online_tournament(organiser):
    desk = create(organiser, "P1: Ana e Rui", "knockout", "online", target=1)
    submit(organiser, f"{desk}pairs/", "bots", count=3, level="beginner")
    players = call_to_tables(organiser, desk)
    return [(visitor, tab) for (visitor, _link), tab in zip(players, sit_down(players), strict=True)]


def hall_tournament(organiser):
    desk = create(organiser, "Os Ases: Ana e Rui\nEva e Zé\nLia e Ivo\nMia e Gil", "all_play_all", "hall")
    submit(organiser, f"{desk}pairs/", "draw")
    boxes = [name for name in Form(organiser.get(desk).text, "scores").fields if name[:2] in ("a-", "b-")]
    submit(organiser, desk, "scores", **{name: 301 if name[0] == "a" else 179 for name in boxes})
    return [page(organiser, desk.removesuffix("desk/"), "hall's scores"), page(organiser, f"{desk}log/", "log")]


def closed_season(host, friend):
    tabs = [tab for _visitor, tab in friends_table(host, friend)]
    play_until(tabs, is_over)
    table, day = f"/t/{tabs[0].view['table']['id']}/", datetime.now(UTC).date() + timedelta(days=3)
    host.post(f"{table}noticeboard/edit/", name="Os Silva", day=day, time="21:00", zone="Europe/Lisbon", weekly="on")
    friend.post(f"{table}coming/")
    host.post(f"{table}change/close-season/?season=1")
    return [page(host, "/tables/", "named table"), page(friend, f"{table}standings/?season=1", "closed season")]


def real_cards(host, friend):
    """A season with a match from the score pad, an alert turned off, and a personal link."""
    table = host.play_friends()
    friend.open_table(table.path).sit(1, "Rui")
    [place] = host.get("/pad/places/").json()["places"]
    seats = [*(member["id"] for member in place["members"]), None, None]
    figures = {"score": [4, 1], "games": [4, 1], "sweeps": [0, 0], "at": datetime.now(UTC).isoformat()}
    host.post("/pad/send/", match=json.dumps({"id": "1", "place": place["id"], "seats": seats, **figures}))
    host.post("/alerts/", subject=place["id"], switch="call", on="0")
    link = re.search(r"/member/\w+", friend.get(f"/t/{place['id']}/members/").text)[0]
    return [page(host, f"/t/{place['id']}/standings/matches/", "real cards"), page(host, link, "personal link")]


def league(organiser, follower):
    desk = create(organiser, "Os Ases: Ana e Rui\nEva e Zé\nLia e Ivo\nMia e Gil", "all_play_all", "hall", legs=2)
    submit(organiser, f"{desk}pairs/", "draw")
    start = datetime.now(UTC).date() + timedelta(days=3)
    submit(organiser, f"{desk}dates/", "pattern", start=start, time="21:00", zone="Europe/Lisbon", place="Café Central")
    link = re.search(r"/entry/\w+", organiser.get(f"{desk}pairs/1/").text)[0]
    follower.post(link)
    key = follower.get("/pad/places/").json()["places"][0]["encounter"]["key"]
    follower.post(link, key=key, ours=301, theirs=179)
    return [page(follower, link, "league's place"), page(follower, link, "reported result")]


def answered_puzzle(solver):
    puzzle = solver.get("/puzzles/today/")
    for card in PACK:  # the first that may be played counts
        solver.post(puzzle.path, card=card)
    return [page(solver, "/", "answered puzzle")]


def finished_day(player):
    tab = player.open_table(player.post("/daily/").path)
    play_until([tab], is_over)
    path = f"/replays/{tab.view['match']['id']}/review/"
    player.post(path, deal=1, seat=1)
    wait_for(lambda: player.get(path).json()["state"] == "done", "the review", seconds=300)
    review = {"session": player.cookies["sessionid"], "path": path, "found": found_by(player.get(path).json())}
    return [page(player, "/daily/", "day's result"), page(player, "/form/", "form")], review


def page(visitor, path, shows):
    assert WORDS_FOR[shows] in words(visitor.get(path)), path
    return {"session": visitor.cookies["sessionid"], "path": path, "shows": shows}


def stop_in_mid_trick(seated):
    tabs = [tab for _visitor, tab in seated]
    play_until(tabs, in_mid_trick)
    return [{"session": visitor.cookies["sessionid"], "view": tab.view} for visitor, tab in seated]


def use_the_site(site, url):
    def new():
        return Visitor(url)

    alone, daily, troll = new(), new(), new()
    pages, review = finished_day(new())
    pages += [*hall_tournament(new()), *closed_season(new(), new()), *answered_puzzle(new())]
    pages += [*real_cards(new(), new()), *league(new(), new())]
    banned = troll.play_friends().view["you"]["player"]["id"]
    site.manage("shell", "--no-imports", "--command", BAN.format(player=banned)).check_returncode()
    tables = {
        "daily": stop_in_mid_trick([(daily, daily.open_table(daily.post("/daily/").path))]),
        "tournament": stop_in_mid_trick(online_tournament(new())),
        "solo": stop_in_mid_trick([(alone, alone.play_bots())]),
        "practice": stop_in_mid_trick(practice_table(new())),
        "private": stop_in_mid_trick(friends_table(new(), new(), hints=True, clock=60, spectators=False, pace="fast")),
        "public": stop_in_mid_trick(friends_table(new(), new(), public=True)),
        "matchmade": stop_in_mid_trick(matchmade_table([new() for _ in range(4)])),
    }
    session = troll.cookies["sessionid"]
    facts = {"time": time.time(), "banned_session": session, "tables": tables, "pages": pages, "review": review}
    return facts | {"push_key": alone.post("/alerts/key/").json()["key"]}


def keep(path, database, facts):
    path.write_bytes(gzip.compress(database, mtime=0))
    path.with_suffix("").with_suffix(".json").write_text(json.dumps(facts, ensure_ascii=False) + "\n", encoding="utf-8")


def keep_embedded(kept):
    with TemporaryDirectory() as folder, Server(folder, SUECA_SECRET_KEY=SECRET_KEY) as server:
        facts = use_the_site(server, server.url)
        server.manage("backup", "copy", check=True)
        keep(kept / "tables.sqlite3.gz", Path(folder, "copy", "sueca.sqlite3").read_bytes(), facts)


def keep_cluster(kept):
    with TemporaryDirectory() as folder, Cluster(folder, webs=1, SUECA_SECRET_KEY=SECRET_KEY) as cluster:
        facts = use_the_site(cluster, cluster.urls[0])
        dump = subprocess.check_output([postgres_program("pg_dump"), "--no-owner", cluster.postgres.url()])
        keep(kept / "cluster.sql.gz", dump, facts)


if __name__ == "__main__":
    keep_embedded(RELEASES / sys.argv[1])
    keep_cluster(RELEASES / sys.argv[1])
