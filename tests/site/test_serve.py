import os
import signal
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import pytest

from tests.clients import Visitor, is_over, play_until
from tests.servers import MANAGE, ROOT, Server


def failure_of(folder, *arguments, **environment):
    """The one line with which `serve` gives up."""
    done = Server(folder, **environment).manage("serve", *arguments, timeout=90)
    assert done.returncode != 0
    assert len(done.stderr.splitlines()) == 1, done.stderr
    return done.stderr


def test_a_busy_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert f"port {port}" in failure_of(tmp_path, "--port", port)


def test_a_second_server_on_the_same_data_is_refused(server):
    assert "another server" in failure_of(server.folder, "--port", "0")


def test_an_unwritable_folder_is_named(tmp_path):
    (tmp_path / "file").touch()
    assert "cannot write" in failure_of(tmp_path, SUECA_DATA_DIR=str(tmp_path / "file" / "data"))


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"REDIS_URL": "redis://127.0.0.1:1"}, "DATABASE_URL is not"),
        ({"DATABASE_URL": "postgres://u:hunter2@127.0.0.1:1/d"}, "REDIS_URL is not"),
        (
            {"DATABASE_URL": "postgres://u:hunter2@127.0.0.1:1/d", "REDIS_URL": "redis://127.0.0.1:1"},
            "SUECA_SECRET_KEY",
        ),
        ({"DATABASE_URL": "mysql://u:hunter2@127.0.0.1/d"}, "DATABASE_URL must be"),
        ({"SUECA_PUBLIC_URL": "sueca.example.org"}, "SUECA_PUBLIC_URL must be"),
        ({"SUECA_TRUSTED_PROXIES": "everyone"}, "SUECA_TRUSTED_PROXIES must be"),
        ({"SUECA_PAUSE_SCALE": "nan"}, "SUECA_PAUSE_SCALE must be"),
    ],
)
def test_a_bad_setting_is_named_without_its_value(tmp_path, settings, named):
    line = failure_of(tmp_path, **settings)
    assert named in line
    assert "hunter2" not in line


def test_it_is_healthy_and_serves_compressed_static_files_without_debug_pages(server):
    visitor = Visitor(server.url, **{"Accept-Encoding": "gzip"})
    assert Visitor(server.url).get("/healthz").status == 200
    stylesheet = Visitor(server.url).get("/").text.split('rel="stylesheet" href="')[1].split('"')[0]
    headers = visitor.get(stylesheet).headers
    assert (headers["Content-Encoding"], "immutable" in headers["Cache-Control"]) == ("gzip", True)
    assert "URLconf" not in Visitor(server.url).get("/nowhere").text
    assert server.log.startswith("Sueca is ready at http://127.0.0.1:")


def test_on_a_lan_invites_use_the_lan_address(tmp_path):
    with Server(tmp_path, "--lan", "--host", "127.0.0.2") as lan:
        address = f"http://127.0.0.2:{lan.port}"
        host = Visitor(address, Host=f"localhost:{lan.port}")
        table = host.post(host.post("/play/friends/").path).json()["table"]
        invite = host.get(f"/t/{table}/invite/").json()["url"]
        assert invite.startswith(f"{address}/j/")
        assert Visitor(address).open_table(urlsplit(invite).path).sit(1, "Rui").view["you"]["seat"] == 1
        assert f"On this network: {address}/" in lan.log
        assert "█" in lan.log


@pytest.mark.journey
def test_a_match_waits_across_a_restart_and_the_home_page_offers_it(tmp_path, monkeypatch):
    monkeypatch.setattr(Server, "copies_database", False)  # a real first start
    with Server(tmp_path) as server:
        key = (server.data_dir / "secret_key").read_text()
        ana = Visitor(server.url)
        before = ana.play_bots()
        before.until(lambda view: view["you"]["legal"])
        server.kill()
        server.start()
        assert before.path in ana.get("/").text
        after = ana.open_table(before.path)
        assert after.view["you"]["hand"] == before.view["you"]["hand"]
        play_until([after], is_over)
        assert (server.data_dir / "secret_key").read_text() == key


def test_the_first_admin_can_be_made_before_the_first_start(tmp_path):
    made = Server(tmp_path).manage("createsuperuser", "--noinput", "--username", "admin", "--email", "")
    assert (made.stdout, made.stderr) == ("Superuser created successfully.\n", "")


def test_ctrl_c_stops_it_quietly_with_players_connected(tmp_path, request):
    # A shell's background job ignores Ctrl-C, and the server would inherit that.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, inherited))
    with Server(tmp_path) as server:
        Visitor(server.url).play_bots().until(lambda view: view["you"]["legal"])
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(timeout=30) == 0
        assert "Traceback" not in server.log


def test_help_leads_with_our_commands_and_touches_no_data(tmp_path):
    environment = {**os.environ, "SUECA_DATA_DIR": str(tmp_path / "data")}
    lines = subprocess.check_output([*MANAGE, "--help"], env=environment, text=True).splitlines()
    assert [line.split()[0] for line in lines[2:7]] == ["serve", "bot", "score", "standings", "arena"]
    assert not (tmp_path / "data").exists()


def test_an_old_sqlite_gets_one_clear_line(tmp_path):
    pretend = "import sqlite3; sqlite3.sqlite_version, sqlite3.sqlite_version_info = '3.34.1', (3, 34, 1)"
    command = [sys.executable, "-c", f"{pretend}; from sueca_site.cli import main; main()"]
    refusal = Server(tmp_path, command=command, PYTHONPATH=str(ROOT)).manage("serve", "--port", "0", timeout=60)
    assert (refusal.returncode, refusal.stdout) == (1, "")
    [line] = refusal.stderr.splitlines()
    assert "SQLite 3.34.1, and Sueca needs 3.35 or newer" in line
