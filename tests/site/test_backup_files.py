"""A backup's zip file, as people bring it back."""

import sqlite3
from contextlib import closing
from zipfile import ZipFile

import pytest

from sueca_site import backups
from sueca_site.backups import archives
from sueca_site.data_folder import DataError


@pytest.fixture
def folder(settings, tmp_path):
    """The least that passes for a backup. It is also the site's own data."""
    settings.CLUSTER, settings.DATA_DIR, settings.BACKUPS_DIR = False, tmp_path, tmp_path / "backups"
    (tmp_path / "secret_key").write_text("a key")
    with closing(sqlite3.connect(tmp_path / "sueca.sqlite3")) as database:
        database.execute("CREATE TABLE django_migrations AS SELECT 'games' AS app, '0001_initial' AS name")
    return tmp_path


def zipped(folder, prefix="", names=("sueca.sqlite3", "secret_key")):
    with ZipFile(folder / "backup.zip", "w") as archive:
        for name in names:
            archive.writestr(prefix + name, (folder / name).read_bytes())
    return folder / "backup.zip"


@pytest.mark.parametrize("prefix", ["", "Cópias/0001-daily/", "Cópias\\0001-daily\\"])
def test_it_is_found_in_any_folder(folder, prefix):
    backup = archives.add(zipped(folder, prefix))
    assert (backup.folder / "sueca.sqlite3").read_bytes() == (folder / "sueca.sqlite3").read_bytes()


def test_it_keeps_the_day_on_which_it_was_made_so_that_the_host_sees_how_old_it_is(folder):
    archives.add(zipped(folder, "Pen/0007-2025-03-14-on-request/"))
    assert [backup.name for backup in backups.stored()] == ["0001-2025-03-14-from-a-file"]


def test_another_zip_file_is_refused_by_what_it_lacks(folder):
    with pytest.raises(DataError, match=r"the zip file holds no sueca\.sqlite3"):
        archives.add(zipped(folder, names=["secret_key"]))


def test_a_damaged_name_is_refused(folder):
    file = zipped(folder, "Cópias/")
    file.write_bytes(file.read_bytes().replace("Có".encode(), b"C\xff\xff"))
    with pytest.raises(DataError, match="not a whole zip file"):
        archives.add(file)


def test_a_newer_releases_data_is_backed_up_but_not_restored_since_the_site_would_not_start(folder):
    with closing(sqlite3.connect(folder / "sueca.sqlite3")) as database, database:
        database.execute("INSERT INTO django_migrations VALUES ('games', '0999_later')")
    made = backups.make()
    for attempt in (lambda: archives.add(zipped(folder)), lambda: backups.restore(made.folder)):
        with pytest.raises(DataError, match="from a newer release"):
            attempt()
    assert backups.stored() == [made]
