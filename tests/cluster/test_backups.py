"""The backups, restores and move of docs/reference/running.md, each ending with a player carrying on a match."""

import shutil
import sqlite3
import subprocess
from contextlib import closing
from types import SimpleNamespace

import pytest

from tests.clients import Visitor, is_over, play_until
from tests.cluster.crowd import cards_of
from tests.cluster.harness import Web
from tests.cluster.ledger import query
from tests.programs import require_program
from tests.servers import Server

PASSWORD = "a long password for a test"


def play_to_own_turn(visitor):
    tab = visitor.play_bots()
    play_until([tab], lambda view: view["you"]["legal"] and view["match"]["deal"]["tricks"])
    return tab


def assert_carries_on(visitor, tab, url):
    """The same cookie finds the same hand, and plays from it."""
    visitor.url = url
    again = visitor.open_table(tab.path)
    assert (again.view["you"]["player"], again.view["you"]["hand"]) == (
        tab.view["you"]["player"],
        tab.view["you"]["hand"],
    )
    card = again.view["you"]["legal"][0]
    again.play_if_able()
    again.until(lambda view: card in cards_of(view["match"]["deal"]))
    again.close()


def assert_refused(command, hint):
    assert command.returncode == 1
    assert hint in command.stderr
    assert "Traceback" not in command.stderr


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    """Made while the server runs, with a finished match, one in play, an admin and a deleted player."""
    folder = tmp_path_factory.mktemp("embedded")
    with Server(folder, DJANGO_SUPERUSER_PASSWORD=PASSWORD) as server:
        visitor = Visitor(server.url)
        finished = visitor.play_bots()
        play_until([finished], is_over)
        tab = play_to_own_turn(visitor)
        assert server.manage("createsuperuser", "--no-input", "--username=admin", "--email=").returncode == 0
        query(server, "UPDATE sqlite_sequence SET seq = 50 WHERE name = 'games_player'")
        made = server.manage("backup", "copy")
        assert made.returncode == 0, made.stderr
        # As the manual says to before a move. It leaves the copy in WAL mode.
        assert (
            subprocess.run(
                [*server.command, "migrate"],
                env=server.environment | {"SUECA_DATA_DIR": str(folder / "copy")},
                capture_output=True,
            ).returncode
            == 0
        )
    path, replay = folder / "copy", f"/replays/{finished.view['match']['id']}/"
    key = (path / "secret_key").read_text()
    return SimpleNamespace(server=server, path=path, key=key, visitor=visitor, tab=tab, replay=replay)


def test_a_backup_is_private_and_replaces_nothing(backup):
    assert {path.stat().st_mode & 0o077 for path in (backup.path, *backup.path.iterdir())} == {0}
    assert_refused(backup.server.manage("backup", "copy"), "already exists")


def test_an_embedded_backup_is_restored_by_serving_a_copy_of_it(backup, tmp_path):
    shutil.copytree(backup.path, tmp_path / "data")
    with Server(tmp_path) as restored:
        assert_carries_on(backup.visitor, backup.tab, restored.url)
        assert backup.visitor.get(backup.replay).status == 200


def test_everything_moves_from_the_embedded_site_into_a_cluster(backup, cluster, tmp_path):
    settings = {"DATABASE_URL": cluster.postgres.create_database("moved"), "SUECA_SECRET_KEY": backup.key}
    settings["SUECA_DATA_DIR"] = str(tmp_path / "data")
    assert_refused(cluster.manage("move_to_cluster", backup.path), "SUECA_SECRET_KEY")
    assert cluster.manage("migrate", **settings).returncode == 0
    read_only = [*require_program("unshare"), "sh", "-c", 'mount --bind -o ro "$0" "$0" && exec "$@"', backup.path]
    moved = cluster.run([*read_only, "python", "manage.py", "move_to_cluster", backup.path], **settings)
    assert moved.returncode == 0, moved.stderr

    with closing(sqlite3.connect(backup.path / "sueca.sqlite3")) as before, cluster.postgres.connect("moved") as after:
        tables = before.execute("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
        exact = ["SELECT username, password FROM auth_user", "SELECT id, state FROM games_table ORDER BY revision"]
        for sql in (*(f"SELECT count(*) FROM {name}" for (name,) in tables.fetchall()), *exact):
            assert before.execute(sql).fetchall() == after.execute(sql).fetchall(), sql
    assert_refused(cluster.manage("move_to_cluster", backup.path, **settings), "already has players")

    with web_on(cluster, tmp_path, settings) as web:
        assert_carries_on(backup.visitor, backup.tab, web.url)
        assert backup.visitor.get(backup.replay).status == 200
        assert Visitor(web.url).play_friends().view["you"]["player"]["id"] == 51


def test_a_cluster_is_restored_from_a_backup_made_while_it_served(cluster, tmp_path):
    visitor, copy = Visitor(cluster.urls[0]), tmp_path / "copy"
    tab = play_to_own_turn(visitor)
    made = cluster.manage("backup", copy)
    assert made.returncode == 0, made.stderr
    tab.close()
    assert_refused(cluster.manage("restore", copy), "in use")

    settings = {"DATABASE_URL": cluster.postgres.create_database("restored"), "SUECA_DATA_DIR": str(tmp_path / "data")}
    restored = cluster.manage("restore", copy, **settings)
    assert restored.returncode == 0, restored.stderr
    with web_on(cluster, tmp_path, settings) as web:
        assert_carries_on(visitor, tab, web.url)


def web_on(cluster, folder, settings):
    """A web process on another database. Its tasks go where the cluster's workers do not look."""
    apart = {"REDIS_URL": cluster.redis.url.removesuffix("0") + "1"}
    return Web("web", folder, {**cluster.environment, **apart, **settings})
