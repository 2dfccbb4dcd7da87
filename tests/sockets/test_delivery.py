import pytest
from websockets.exceptions import ConnectionClosed

from tests.clients import Visitor


def test_a_change_whose_event_was_lost_is_shown_all_the_same(server):
    tab = Visitor(server.url).play_friends()
    # Another process has no way to the embedded server's channel layer.
    script = (
        "from games.tables.store import change_table\n"
        f"change_table({tab.view['table']['id']!r}, lambda table: setattr(table, 'paused', True))"
    )
    assert server.manage("shell", "--no-imports", "--command", script).returncode == 0
    assert tab.until(lambda view: view["table"]["paused"])


def test_a_change_that_a_reader_cannot_see_is_not_sent_to_them(server):
    host = Visitor(server.url).play_friends()
    host.send("configure", spectators=False)
    host.send("start")
    host.until(lambda view: view["you"]["legal"] and not view["you"]["shuffle"])
    outsider = Visitor(server.url).open_table(host.path)
    host.play_if_able()
    version = host.view["match"]["version"]
    host.until(lambda view: view["match"]["version"] > version)
    host.send("pause", paused=True)
    shown = len(outsider.messages)
    outsider.until(lambda view: view["table"]["paused"])
    assert len(outsider.messages) == shown + 1


def test_everyone_sees_who_is_disconnected_and_who_is_back(server):
    host, friend = Visitor(server.url).play_friends(), Visitor(server.url)
    friend.open_table(host.path).sit(1, "Rui").close()
    host.until(lambda view: view["seats"][1]["offline_ms"] is not None)
    friend.open_table(host.path)
    assert host.until(lambda view: view["seats"][1]["offline_ms"] is None)["seats"][1]["player"]["name"] == "Rui"


def test_a_socket_whose_player_is_gone_is_asked_to_reconnect(server):
    host = Visitor(server.url).play_friends()
    tab = Visitor(server.url).open_table(host.path)
    script = f"from games.models import Player\nPlayer.objects.get(pk={tab.view['you']['player']['id']}).delete()"
    assert server.manage("shell", "--no-imports", "--command", script).returncode == 0
    with pytest.raises(ConnectionClosed):
        tab.refusal("say", phrase="hello")
    assert tab.connection.close_code == 4001
