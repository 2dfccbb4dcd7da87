"""`sueca sit`, as a process at a real table."""

import re
import shlex
import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.clients import Visitor, is_over, play_until
from tests.line import Line
from tests.servers import MANAGE, ROOT

[DOCUMENTED_BOT] = re.findall(r"```python\n(import sys.*?)```", (ROOT / "docs/bots.md").read_text(), re.DOTALL)


def python(source):
    return shlex.join([sys.executable, "-c", source])


@contextmanager
def sitting(server, link, command, *options):
    environment = {**server.environment, "no_proxy": "127.0.0.1"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen([*MANAGE, "sit", link, command, *options], env=environment, **pipes) as process:
        try:
            yield process
        finally:
            process.terminate()


def programs_seat(view):
    return next((at for at, seat in enumerate(view["seats"]) if seat["player"] and seat["player"].get("program")), None)


def seated(process, host):
    assert "Seated as" in process.stdout.readline()
    return programs_seat(host.until(programs_seat))


@pytest.fixture
def ana(server):
    return Visitor(server.url)


@pytest.fixture
def host(ana):
    host = ana.play_friends()
    host.send("configure", rules={"deals": 1})
    return host


def test_the_documented_bot_plays_a_match_through_a_cut_line_and_counts_as_a_bot(server, ana, host):
    assert len(DOCUMENTED_BOT.splitlines()) <= 15
    host.send("configure", rules={"deals": 2})
    rui = Visitor(server.url).open_table(host.path).sit(2, "Rui")
    with Line(server.port) as line, sitting(server, line.url + host.path, python(DOCUMENTED_BOT), "--name=Zeca") as bot:
        seat = seated(bot, host)
        assert host.view["seats"][seat]["player"]["name"] == "Zeca 🤖"
        assert host.refusal("configure", public=True) == "program"
        host.send("start")
        play_until([host, rui], lambda view: view["match"] and view["match"]["results"])
        line.cut()
        play_until([host, rui], is_over)
        assert (programs_seat(host.view), host.view["match"]["deal"]["by_bot"]) == (seat, [])

        table = f"/t/{host.view['table']['id']}"
        for page in (ana.get(f"{table}/standings/").text, ana.get(f"{table}/members/").text):
            assert ("Rui" in page, "Zeca" in page) == (True, False)
        host.send("remove", seat=seat)
        assert bot.wait(30) == 0
        assert "Connected again.\nThe bot no longer has a seat." in bot.stdout.read()


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("input(); raise SystemExit(3)", "exited with status 3"),
        ("import time; time.sleep(60)", "gave no answer in 2 s"),
        ("input(); print('ZZ', flush=True)", "answered 'ZZ'"),
    ],
)
def test_a_fault_is_named_and_one_of_our_bots_finishes_the_match(server, host, source, fault):
    with sitting(server, server.url + host.path, python(source), "--timeout=2") as bot:
        seat = seated(bot, host)
        host.send("start")
        play_until([host], is_over)
        assert (bot.wait(30), host.view["seats"][seat]["bot"]) == (1, "club")
        assert fault in bot.stdout.read()


def test_it_never_hosts_and_gives_up_its_seat_when_it_is_stopped(server, host):
    watcher = Visitor(server.url).open_table(host.path)
    with sitting(server, server.url + host.path, python(DOCUMENTED_BOT)) as bot:
        seat = seated(bot, host)
        host.send("leave")
        view = watcher.until(lambda view: programs_seat(view) and not view["seats"][0]["player"])
        assert view["table"]["host"] is None
    watcher.until(lambda view: not view["seats"][seat]["player"])


def test_what_cannot_work_is_said_in_one_line(server, host):
    def answer(link, command="true"):
        with sitting(server, link, command) as bot:
            assert bot.wait(30) == 1
            [said] = bot.stdout.read().splitlines()
            return said

    assert "could not be started" in answer(server.url + host.path, "no-such-command")
    assert "whole invite link" in answer(host.path)
    assert "not the invite link" in answer(server.url + "/learn/")
    assert "no such table" in answer(server.url + "/j/2222222222222222").lower()
    with Line(server.port) as line, line.down():
        assert "cannot reach the table" in answer(line.url + host.path)
    host.send("configure", public=True)
    host.until(lambda view: view["table"]["public"])
    assert "only at a friends' table that is private" in answer(server.url + host.path)
