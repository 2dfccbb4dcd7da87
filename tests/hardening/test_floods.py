"""A client that floods, or stops reading, is dropped; everyone else plays on."""

import json
import re
import time
from contextlib import suppress
from itertools import islice

import psutil
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.frames import Opcode

from games.players import limits
from tests.hardening.wire import (
    dial,
    frame,
    messages_on,
    outcome_of,
    read_to_end,
    shake_hands,
    status_of_handshake,
    status_on,
)

MEGABYTE = 1024 * 1024
FLOODS = {
    "commands": frame(b'{"type":"ping"}'),
    "pings": frame(b"", Opcode.PING),
    "pongs": frame(b"", Opcode.PONG),
    "empty fragments": frame(b"", Opcode.CONT, fin=False),
}


def memory_of(server):
    return psutil.Process(server.process.pid).memory_info().rss


def watch_rudely(guest, host, **options):
    path = guest.post(host.path).json()["socket"]
    line, _status = shake_hands(guest, path, **options)
    host.until(lambda view: view["table"]["watchers"] == 1)
    return line


def pour(line, data, most):
    """How much the server took before it hung up."""
    for sent in range(0, most, len(data)):
        try:
            line.sendall(data)
        except ConnectionError:
            return sent
    return most


@pytest.mark.parametrize("kind", FLOODS)
def test_a_flooder_is_no_longer_read_and_then_dropped(site, visitor, kind):
    host = visitor().play_friends()
    before = memory_of(site)
    with watch_rudely(visitor(), host) as line:
        line.sendall(frame(b"{", fin=False) if kind == "empty fragments" else b"")
        assert pour(line, FLOODS[kind] * 5000, most=64 * MEGABYTE) < 32 * MEGABYTE  # the kernel's buffers hold some
    host.until(lambda view: view["table"]["watchers"] == 0)
    assert outcome_of(host, '{"type": "start"}') == "ok"
    assert memory_of(site) - before < 20 * MEGABYTE


def test_someone_merely_too_fast_is_told_so_and_may_come_back(visitor):
    guest = visitor()
    tab = guest.play_friends()
    tab.connection.socket.sendall(FLOODS["commands"] * 10 * limits.SOCKET_BURST)
    assert tab.next("refused")["code"] == "too_fast"
    assert guest.open_table(tab.path).view["you"]["host"]


def test_a_client_that_stops_reading_is_dropped_while_its_table_talks_on(visitor):
    host = visitor().play_friends()
    talkers = [host, *(visitor().open_table(host.path).sit(seat) for seat in (1, 2, 3))]
    with watch_rudely(visitor(), host, receive_buffer=4096) as line:
        for tab in talkers * limits.Limit.CHAT.count:
            with suppress(ConnectionError):
                line.sendall(FLOODS["commands"])  # so that it is not dropped for being silent
            tab.connection.send(json.dumps({"type": "say", "text": "🂡" * limits.CHAT_LENGTH}, ensure_ascii=False))
            host.next("chat")
            if not host.view["table"]["watchers"]:
                break
        assert host.view["table"]["watchers"] == 0


def test_a_client_that_falls_behind_by_more_than_the_kernel_holds_gets_everything_in_order(visitor):
    host = visitor().play_friends()
    talkers = [host, visitor().open_table(host.path).sit(1)]
    with watch_rudely(visitor(), host, receive_buffer=4096) as line:
        for tab in talkers * 12:  # 260 KB in all
            tab.connection.send(json.dumps({"type": "say", "text": "🂡" * limits.CHAT_LENGTH}, ensure_ascii=False))
            host.next("chat")
        lengths = (len(message["lines"]) for message in messages_on(line) if message["type"] == "chat")
        assert list(islice(lengths, 24)) == list(range(1, 25))


@pytest.mark.parametrize(
    "message",
    [
        frame(b"x" * (limits.SOCKET_FRAME_BYTES + 1)),
        frame(b"x" * limits.SOCKET_FRAME_BYTES, fin=False) + frame(b"x", Opcode.CONT),
        frame(b'"\xed\xa0\x80"'),
    ],
    ids=["too large", "too large in fragments", "not UTF-8"],
)
def test_a_message_that_cannot_be_read_closes_only_its_own_socket(visitor, message):
    host = visitor().play_friends()
    rude = visitor().open_table(host.path)
    later = visitor().open_table(host.path)
    rude.connection.socket.sendall(message)
    host.send("start")
    with pytest.raises(ConnectionClosed):
        rude.next("nothing")
    later.until(lambda view: view["match"])


def test_an_oversized_body_is_refused_by_its_header_alone(site):
    with dial(site.url) as line:
        line.sendall(b"POST /report/ HTTP/1.1\r\nHost: x\r\nContent-Length: %d\r\n\r\n" % (limits.REQUEST_BYTES + 1))
        assert status_on(line) == 413


def test_an_endless_chunked_body_is_refused_and_thrown_away(site):
    before, chunk = memory_of(site), b"10000\r\n" + b"x" * 0x10000 + b"\r\n"
    with dial(site.url) as line:
        line.sendall(b"POST /report/ HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n")
        pour(line, chunk, most=40 * MEGABYTE)
        assert status_on(line) == 413
    assert memory_of(site) - before < 20 * MEGABYTE


def test_a_client_that_sends_it_all_before_reading_still_learns_why(visitor):
    reply = visitor().post("/replays/import/", text="x" * 3 * MEGABYTE)
    assert (reply.status, "too large" in reply.text) == (413, True)


def test_a_body_within_the_limit_and_the_request_after_it_are_both_served(site):
    post = b"POST /play/bots/ HTTP/1.1\r\nHost: x\r\nContent-Length: %d\r\n\r\n" % limits.REQUEST_BYTES
    get = b"GET /robots.txt HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n"
    for _ in range(40):  # asgiref before 3.12 deadlocks the server on some of them
        line = dial(site.url)
        line.sendall(post + b"x" * limits.REQUEST_BYTES + get)
        assert re.findall(rb"HTTP/1.1 (\d+)", read_to_end(line)) == [b"403", b"200"]


def test_one_browser_that_opens_sockets_in_a_loop_is_refused_and_its_neighbour_is_not(visitor):
    looping, neighbour = visitor("192.0.2.1"), visitor("192.0.2.1")
    looping.post("/play/friends/")
    burst, a_second = limits.NEW_SOCKETS_PER_PLAYER
    started = time.monotonic()
    statuses = [status_of_handshake(looping, "/ws/queue/") for _ in range(2 * burst)]
    assert burst <= statuses.count(101) <= burst + a_second * (time.monotonic() - started) + 1
    assert set(statuses) <= {101, 403}
    assert neighbour.play_friends().view["you"]["host"]


def test_a_player_with_too_many_tabs_is_told_to_close_one(visitor):
    guest = visitor()
    tabs = [guest.play_friends()]
    tabs += [guest.open_table(tabs[0].path) for _ in range(limits.SOCKETS_PER_PLAYER - 1)]
    assert guest.socket("/ws/lobby/1/").next("bye")["code"] == "too_many_tabs"
