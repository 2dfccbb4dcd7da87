"""A moderator on one web process reaches players on the others, and limits count on all of them together."""

import json

import pytest
from websockets.exceptions import ConnectionClosed

from games.players.limits import SOCKETS_PER_PLAYER, Limit
from tests.clients import Visitor
from tests.hardening.wire import outcome_of
from tests.moderation.staff import Moderator


@pytest.fixture
def moderator(cluster):
    return Moderator(cluster, cluster.urls[0])


def test_each_measure_reaches_players_on_other_processes_and_says_why(cluster, moderator):
    visitors = [Visitor(url) for url in cluster.urls[1:4]]
    host = visitors[0].play_friends()
    rude, slow = (visitors[seat].open_table(host.path).sit(seat) for seat in (1, 2))
    table_id, rude_id = host.view["table"]["id"], rude.view["you"]["player"]["id"]
    table_page = f"/admin/games/table/{table_id}/"
    host.send("start")
    rude.send("say", text="idiot")
    line = host.next("chat")["lines"][0]
    assert visitors[0].post(f"/report/?player={rude_id}&line={line['id']}", reason="abuse").path == "/report/sent/"
    assert "Insults or harassment" in moderator.get("/admin/").text

    moderator.decide(f"/admin/games/chatline/{line['id']}/", "hide_line")
    assert host.next("chat")["lines"] == []
    assert "hidden one of your messages" in rude.next("notice")["message"]

    moderator.decide_about(rude, "mute", reason="Cool down")
    assert "from now). The reason: Cool down" in rude.next("notice")["message"]
    assert rude.refusal("say", phrase="hello") == "muted"

    moderator.decide_about(rude, "ban", reason="Enough", span="0")
    assert "for good. The reason: Enough" in rude.next("notice")["message"]
    with pytest.raises(ConnectionClosed):
        rude.next("nothing")
    assert visitors[1].socket(f"/ws/table/{table_id}/").next("bye")["code"] == "banned"
    host.until(lambda view: view["seats"][1]["bot"])

    moderator.decide(table_page, f"remove-{slow.view['you']['player']['id']}", reason="Stalling")
    assert "Stalling" in slow.next("notice")["message"]
    host.until(lambda view: view["seats"][2]["bot"])

    moderator.decide(table_page, "close_table", reason="Time is up")
    assert "Time is up" in host.next("notice")["message"]
    assert host.next("bye")["code"] == "closed"


def test_the_switch_holds_on_every_process(cluster, moderator):
    waiting = Visitor(cluster.urls[1]).play_friends()
    moderator.decide("/admin/lobby/decision/site/", "stop", reason="Upgrade")
    try:
        assert "Upgrade" in waiting.next("notice")["message"]
        assert {Visitor(url).post("/play/bots/").status for url in cluster.urls} == {503}
    finally:
        moderator.undo_latest()
    assert outcome_of(waiting, '{"type": "start"}') == "ok"
    waiting.close()


def test_a_players_limits_count_on_all_processes_together(cluster):
    visitor = Visitor(cluster.urls[0])
    tabs = [visitor.play_friends()]
    for number in range(1, SOCKETS_PER_PLAYER):
        visitor.url = cluster.urls[number % len(cluster.urls)]
        tabs.append(visitor.open_table(tabs[0].path))
    assert visitor.socket("/ws/lobby/1/").next("bye")["code"] == "too_many_tabs"

    hello = json.dumps({"type": "say", "phrase": "hello"})
    outcomes = [outcome_of(tabs[number % len(tabs)], hello) for number in range(Limit.CHAT.count + 1)]
    assert outcomes == ["ok"] * Limit.CHAT.count + ["too_fast"]
    for tab in tabs:
        tab.close()
