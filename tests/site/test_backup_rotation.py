"""When backups are made and deleted, whatever the wall clock says."""

import os
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
import time_machine

from sueca_site import backups
from sueca_site.backups import Reason, catalogue, schedule
from sueca_site.data_folder import DataError

TODAY = datetime(2026, 12, 1, 12, tzinfo=UTC)
DAY = timedelta(days=1)


@pytest.fixture(autouse=True)
def synced(settings, tmp_path, monkeypatch):
    """A tiny site. Its syncs are noted, by inode, and not carried out."""
    settings.DATA_DIR, settings.BACKUPS_DIR = tmp_path, tmp_path / "backups"
    with closing(sqlite3.connect(tmp_path / "sueca.sqlite3")) as database:
        database.executescript("PRAGMA journal_mode=WAL; CREATE TABLE django_migrations (name)")
    inodes = set()
    monkeypatch.setattr(os, "fsync", lambda descriptor: inodes.add(os.fstat(descriptor).st_ino))
    return inodes


def run(minutes, at):
    with time_machine.travel(at):
        for _ in range(minutes):
            schedule.count_a_minute()


def numbers():
    return [backup.number for backup in backups.stored()]


def test_one_is_made_each_day_and_the_last_14_are_kept(settings):
    backups.make(Reason.UPGRADE, schema=30)
    (settings.BACKUPS_DIR / "monday").mkdir()
    for day in range(16):
        run(70, TODAY + day * DAY)
    assert [backup.day.day for backup in backups.stored()] == list(range(16, 2, -1))
    assert (settings.BACKUPS_DIR / "monday").exists()


def test_the_privacy_page_tells_of_the_rotation(client, db):
    assert f"{catalogue.DAILY_KEPT} more days" in client.get("/privacy/").text


@pytest.mark.parametrize("years", [-5, 5])
def test_a_wrong_clock_neither_stops_backups_nor_deletes_good_ones(years):
    wrong = TODAY + years * 365 * DAY
    for count, day in enumerate([TODAY, wrong, wrong + DAY, TODAY + 2 * DAY, TODAY + 3 * DAY], 1):
        run(60, day)
        assert numbers() == list(range(count, 0, -1))
        assert backups.stored()[0].day == day.date()


def test_a_clock_that_jumps_every_minute_does_not_hurry_the_rotation():
    for minute in range(100):
        run(1, TODAY + minute * 100 * DAY)
    assert numbers() == [2, 1]


def test_a_clock_that_always_shows_the_same_day_does_not_stop_backups():
    run(25 * 60 + 1, TODAY)
    assert numbers() == [2, 1]


def test_a_migration_that_keeps_failing_keeps_the_backup_from_before_its_first_try():
    for schema in (30, 31, 31, 31, 31):
        backups.make(Reason.UPGRADE, schema)
    assert numbers() == [5, 1]


def test_three_of_another_kind_are_kept():
    for _ in range(5):
        backups.make()
    assert numbers() == [5, 4, 3]


def test_a_backup_is_synced_and_does_not_wait_for_a_writer(synced, tmp_path):
    with closing(sqlite3.connect(tmp_path / "sueca.sqlite3")) as writer:
        writer.execute("BEGIN IMMEDIATE")
        folder = backups.make().folder
    assert {path.stat().st_ino for path in (folder.parent, folder, *folder.iterdir())} <= synced


def test_a_failed_backup_deletes_none(tmp_path, monkeypatch):
    for _ in range(3):
        backups.make()
    (tmp_path / "sueca.sqlite3").write_text("damaged" * 100)
    with pytest.raises(DataError, match="not a database"):
        backups.make()
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1_000_000))
    with pytest.raises(DataError, match="nearly full"):
        backups.make()
    assert numbers() == [3, 2, 1]


def test_a_damaged_backup_is_not_restored(tmp_path):
    before, copy = (tmp_path / "sueca.sqlite3").read_bytes(), backups.make().folder / "sueca.sqlite3"
    copy.write_bytes(copy.read_bytes()[:4096])
    with pytest.raises(DataError, match="is damaged"):
        backups.restore(copy.parent)
    assert (tmp_path / "sueca.sqlite3").read_bytes() == before
