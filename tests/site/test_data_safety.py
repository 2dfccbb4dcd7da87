"""The embedded site refuses to start on data that it would harm, and always has a way back."""

import gzip
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from django.db import connection

from tests.programs import require_program
from tests.servers import MANAGE, ROOT, Server
from tests.site.keep_release import RELEASES, SECRET_KEY


def run_sql(data, sql):
    with closing(sqlite3.connect(data / "sueca.sqlite3", isolation_level=None)) as database:
        return database.execute(sql).fetchall()


def contents(data):
    return {file.name: file.read_bytes() for file in data.iterdir() if file.is_file() and file.suffix != ".lock"}


def site_of_1_0(folder):
    site = Server(folder)
    site.data_dir.mkdir()
    (site.data_dir / "sueca.sqlite3").write_bytes(gzip.decompress((RELEASES / "1.0/sueca.sqlite3.gz").read_bytes()))
    (site.data_dir / "secret_key").write_text(SECRET_KEY)
    return site


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    site = site_of_1_0(tmp_path_factory.mktemp("upgraded"))
    assert site.manage("migrate").stderr == ""
    return site.data_dir


@pytest.fixture
def site(upgraded, tmp_path):
    shutil.copytree(upgraded, tmp_path / "data")
    return Server(tmp_path)


def refusal_of(site):
    before = contents(site.data_dir)
    done = site.manage("serve", "--port", "0", timeout=90)
    assert (done.returncode, done.stdout) == (1, "")
    assert contents(site.data_dir) == before
    [line] = done.stderr.splitlines()
    return line


def spoil_a_page(data):
    [(page,)] = run_sql(data, "SELECT rootpage FROM sqlite_schema WHERE name = 'games_player'")
    with (data / "sueca.sqlite3").open("rb+") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)


NEWER = "INSERT INTO django_migrations (app, name, applied) VALUES ('games', '0999_later', '2030-01-01')"
ACCIDENTS = {
    "secret_key is missing": lambda data: (data / "secret_key").unlink(),
    "secret_key is empty": lambda data: (data / "secret_key").write_text(""),
    "secret_key is cut short": lambda data: (data / "secret_key").write_text(SECRET_KEY[:20]),
    "secret_key is not the key": lambda data: (data / "secret_key").write_text("another key " * 5),
    "sueca.sqlite3 is missing": lambda data: (data / "sueca.sqlite3").unlink(),
    "sueca.sqlite3 is empty": lambda data: (data / "sueca.sqlite3").write_text(""),
    "is damaged (file is not a database)": lambda data: (data / "sueca.sqlite3").write_text("somebody's notes" * 20),
    "sueca.sqlite3 is damaged": spoil_a_page,
    "from a newer release": lambda data: run_sql(data, NEWER),
}


@pytest.mark.parametrize("cause", ACCIDENTS)
def test_an_accident_is_named_in_one_line_and_a_restore_mends_it(site, cause):
    players = run_sql(site.data_dir, "SELECT id FROM games_player")
    ACCIDENTS[cause](site.data_dir)
    line = refusal_of(site)
    assert cause in line
    assert "backup" in line

    harmed = contents(site.data_dir)
    [backup] = (site.data_dir / "backups").glob("0*")
    assert site.manage("restore", backup.name).stderr == ""
    assert run_sql(site.data_dir, "SELECT id FROM games_player") == players
    assert (site.data_dir / "secret_key").read_text() == SECRET_KEY
    kept = [file.read_bytes() for file in site.data_dir.glob("backups/*-before-restore/sueca.sqlite3")]
    assert kept == ([harmed["sueca.sqlite3"]] if "sueca.sqlite3" in harmed else [])


@pytest.mark.parametrize("name", ["", "sueca.sqlite3", "serve.lock", "backups"])
def test_what_is_read_only_is_named(site, name):
    (site.data_dir / "serve.lock").touch()
    mount = [*require_program("unshare"), "sh", "-c", 'mount --bind -o ro "$0" "$0" && exec "$@"']
    line = refusal_of(Server(site.folder, command=[*mount, site.data_dir / name, *MANAGE]))
    assert str(site.data_dir / name) in line
    assert "make it writable" in line


def test_the_key_can_be_changed_on_purpose(site):
    changed = Server(site.folder, SUECA_SECRET_KEY="another key " * 5)
    assert "sueca accept_new_key" in refusal_of(changed)
    assert changed.manage("accept_new_key").stderr == ""
    assert changed.manage("migrate").stderr == ""


def test_no_backup_is_made_with_a_key_that_would_not_open_it(site):
    (site.data_dir / "secret_key").unlink()
    assert "secret_key is missing" in site.manage("backup", "copy").stderr
    assert not (site.folder / "copy").exists()


def test_serve_backs_up_before_it_migrates_and_nothing_is_restored_under_it(tmp_path):
    site = site_of_1_0(tmp_path)
    migrations = run_sql(site.data_dir, "SELECT * FROM django_migrations")
    with site:
        [backup] = (site.data_dir / "backups").glob("*-before-upgrade-*")
        assert run_sql(backup, "SELECT * FROM django_migrations") == migrations
        assert "another server" in site.manage("restore", backup.name).stderr


def test_a_commit_waits_for_the_disk(db):
    question, answer = ("PRAGMA synchronous", 2) if connection.vendor == "sqlite" else ("SHOW synchronous_commit", "on")
    with connection.cursor() as cursor:
        cursor.execute(question)
        assert cursor.fetchone() == (answer,)


def test_hsts_covers_our_own_host_only(tmp_path):
    site = Server(tmp_path, SUECA_PUBLIC_URL="https://sueca.example.org", SUECA_TRUSTED_PROXIES="127.0.0.1")
    script = (
        "from django.test import Client;"
        "print(Client().get('/healthz?part=web', secure=True, HTTP_HOST='localhost')['Strict-Transport-Security'])"
    )
    command = [sys.executable, ROOT / "manage.py", "shell", "--verbosity=0", "-c", script]
    assert subprocess.check_output(command, env=site.environment, text=True) == "max-age=31536000\n"
