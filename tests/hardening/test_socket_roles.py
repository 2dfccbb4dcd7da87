"""Every command of every socket, from each role, on real sockets. A new command or socket must be added here."""

import json
from contextlib import suppress
from typing import get_args

import pytest
from websockets.exceptions import ConnectionClosed

from sueca_site.routing import websocket_urlpatterns
from tests.clients import Visitor, play_until
from tests.hardening.wire import outcome_of
from tests.moderation.staff import Moderator

ROLES = ("stranger", "banned", "moderator", "spectator", "seat", "host")
OUT = "not_invited banned not_seated"  # of a private table, what the first three always get
HEX = {"server_hash": None}

# The command, the state that the table is in, its fields, and what each role gets.
TABLE = {
    "ping": ("waiting", {}, "not_invited banned ok ok ok ok"),
    "rename": ("waiting", {"name": "Nova"}, f"{OUT} ok ok ok"),
    "sit": ("waiting", {"seat": 3}, f"{OUT} ok ok ok"),
    "stand": ("waiting", {}, f"{OUT} ok ok ok"),
    "leave": ("waiting", {}, f"{OUT} ok ok ok"),
    "say": ("waiting", {"text": "Olá"}, f"{OUT} spectator ok ok"),
    "start": ("waiting", {}, f"{OUT} not_host not_host ok"),
    "configure": ("waiting", {"public": True}, f"{OUT} not_host not_host ok"),
    "bot": ("waiting", {"seat": 3, "level": "master"}, f"{OUT} not_host not_host ok"),
    "swap": ("waiting", {"seat": 0, "other": 1}, f"{OUT} not_host not_host ok"),
    "remove": ("waiting", {"seat": 1}, f"{OUT} not_host not_host ok"),
    "join_line": ("waiting", {}, f"{OUT} ok ok ok"),
    "sit_out": ("waiting", {"out": True}, f"{OUT} not_seated ok ok"),
    "remove_from_line": ("waiting", {"player": 1}, f"{OUT} not_host not_host ok"),
    "rotate": ("waiting", {}, f"{OUT} not_host not_host ok"),
    "claim": ("absent", {"seat": 2}, f"{OUT} ok already_seated already_seated"),
    "vote": ("claimed", {"agree": True}, f"{OUT} not_seated ok ok"),
    "play": ("playing", {"card": None, "version": None}, f"{OUT} not_seated not_your_turn ok"),
    "hint": ("playing", {"version": None}, f"{OUT} not_seated not_your_turn ok"),
    "ready": ("playing", {}, f"{OUT} not_seated ok ok"),
    "commit": ("uncommitted", {**HEX, "hash": "0" * 64}, f"{OUT} stale ok ok"),
    "reveal": ("playing", {**HEX, "secret": "0" * 64}, f"{OUT} stale stale stale"),
    "back": ("playing", {}, f"{OUT} not_seated ok ok"),
    "stand_in": ("playing", {"seat": 1}, f"{OUT} not_seated not_absent not_absent"),
    "end": ("playing", {}, f"{OUT} not_host not_host ok"),
    "pause": ("playing", {"paused": True}, f"{OUT} not_seated ok ok"),
}
# Only the host has joined the queue, to wait for a friend.
NOT_QUEUED = "not_queued banned not_queued not_queued not_queued"
ELSEWHERE = {
    "ws/queue/": {"ping": f"{NOT_QUEUED} ok", "watch": f"{NOT_QUEUED} ok", "bots": f"{NOT_QUEUED} ok"},
    "ws/lobby/<int:page>/": {"ping": "ok banned ok ok ok ok"},
    "ws/alerts/": {"ping": "ok banned ok ok ok ok"},
    "ws/home/": {"ping": "ok banned ok ok ok ok"},
    "ws/tournament/<slug:tournament_id>/": {"ping": "ok banned ok ok ok ok"},
}


@pytest.fixture(scope="module")
def outsiders(proxied_server):
    """Those who are the same for every table."""
    moderator = Moderator(proxied_server)
    stranger, banned = (Visitor(proxied_server.url) for _ in range(2))
    stranger.post("/play/friends/")
    moderator.post("/play/friends/")
    moderator.decide_about(banned.play_friends(), "ban")
    return {"stranger": stranger, "banned": banned, "moderator": moderator}


# What someone gets who waits in the line, with all four seats taken.
IN_LINE = {
    **dict.fromkeys(
        ("ping", "rename", "stand", "leave", "say", "join_line", "sit_out", "claim", "vote", "pause"), "ok"
    ),
    **dict.fromkeys(("start", "end", "configure", "bot", "swap", "remove", "remove_from_line", "rotate"), "not_host"),
    **dict.fromkeys(("play", "hint", "ready", "back"), "not_seated"),
    **dict.fromkeys(("commit", "reveal"), "stale"),
    "sit": "seat_taken",
    "stand_in": "not_absent",
}


class Scene:
    """A private table with its host, another seat and a spectator. When playing, it is the host's turn."""

    def __init__(self, visitor, state):
        self.visitors = {role: visitor() for role in ("host", "seat", "spectator")}
        host = self.host = self.visitors["host"].play_friends()
        self.tabs = {
            "host": host,
            **{role: self.visitors[role].open_table(host.path) for role in ("seat", "spectator")},
        }
        self.tabs["seat"].sit(1)
        self.path = f"/ws/table/{host.view['table']['id']}/"
        if state in ("absent", "claimed"):
            visitor().open_table(host.path).sit(2).close()
            host.until(lambda view: view["seats"][2]["offline_ms"] is not None)
        if state == "claimed":
            assert outcome_of(self.tabs["spectator"], '{"type": "claim", "seat": 2}') == "ok"
        if state in ("playing", "uncommitted"):
            host.fair = self.tabs["seat"].fair = state == "playing"
            self._play_to_the_hosts_turn()

    def _play_to_the_hosts_turn(self):
        self.host.send("configure", hints=True)
        self.host.send("start")
        seated = [self.host, self.tabs["seat"]]
        play_until(seated, lambda view: view["match"] and view["match"]["deal"] and view["match"]["deal"]["turn"] == 0)
        for tab in seated:
            tab.fair = False
            outcome_of(tab, '{"type": "ping"}')

    def message(self, command, fields):
        """None stands for the host's own card, or the match's current version or shuffle."""
        view = self.host.view
        real = {}
        if match := view["match"]:
            real = {"card": view["you"]["legal"][0], "version": match["version"], **match["shuffle"]}
        return json.dumps({"type": command, **{name: real.get(name, value) for name, value in fields.items()}})

    def close(self):
        for tab in self.tabs.values():
            tab.close()


def try_from_outside(visitor, path, message):
    tab = visitor.socket(path)
    with tab.connection:
        if path in ("/ws/alerts/", "/ws/home/"):  # they may have nothing to say first
            with suppress(ConnectionClosed):  # the goodbye can still be read
                tab.send("ping")
        first = tab.receive()
        return first["code"] if first["type"] == "bye" else outcome_of(tab, message)


def test_every_socket_and_command_is_in_these_tables():
    def commands_of(route):
        union = route.callback.consumer_class.commands.type
        return {command.__struct_config__.tag for command in get_args(union) or [union]}

    listed = {"ws/table/<slug:table_id>/": TABLE, **ELSEWHERE}
    assert {str(route.pattern): commands_of(route) for route in websocket_urlpatterns} == {
        path: set(commands) for path, commands in listed.items()
    }


@pytest.mark.parametrize("command", TABLE)
def test_each_role_may_do_at_a_table_only_what_is_its_own(visitor, outsiders, command):
    state, fields, expected = TABLE[command]
    scene, outcomes = Scene(visitor, state), []
    for role in ROLES:
        message = scene.message(command, fields)
        if role in outsiders:
            outcomes.append(try_from_outside(outsiders[role], scene.path, message))
        else:
            outcomes.append(outcome_of(scene.tabs[role], message))
        if command == "sit" and outcomes[-1] == "ok":
            outcome_of(scene.tabs[role], '{"type": "stand"}')
    scene.close()
    assert " ".join(outcomes) == expected


def test_someone_in_the_line_may_talk_and_pause_but_neither_play_nor_host_nor_see_a_hand(visitor):
    outcomes = {}
    for state in dict.fromkeys(state for state, *_ in TABLE.values()):
        scene = Scene(visitor, state)
        for number in (3,) if state in ("absent", "claimed") else (2, 3):
            scene.tabs[number] = visitor().open_table(scene.host.path).sit(number)
        waiter = scene.tabs["in line"] = visitor().open_table(scene.host.path)
        for command, (needs, fields, _others) in TABLE.items():
            if needs == state:
                outcome_of(waiter, '{"type": "join_line"}')
                assert waiter.view["table"]["line"]["people"] == [waiter.view["you"]["player"]]
                outcomes[command] = outcome_of(waiter, scene.message(command, fields))
        assert not any(message["you"]["hand"] for message in waiter.messages if message["type"] == "view")
        scene.close()
    assert outcomes == IN_LINE


def test_the_queue_and_the_lobby_answer_each_role(visitor, outsiders):
    scene = Scene(visitor, "waiting")
    visitors = {**outsiders, **scene.visitors}
    visitors["host"].post("/play/pair/")
    made = visitors["host"].post("/tournaments/", name="Festa", format="knockout", venue="hall")
    for route, commands in ELSEWHERE.items():
        for command, expected in commands.items():
            path, message = "/" + route.replace("<int:page>", "1"), json.dumps({"type": command})
            path = path.replace("<slug:tournament_id>", made.path.split("/")[2])
            outcomes = [try_from_outside(visitors[role], path, message) for role in ROLES]
            assert " ".join(outcomes) == expected, (route, command)
    scene.close()
