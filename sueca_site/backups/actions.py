"""Making, checking and restoring a backup, whichever the database."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import Error
from django.db.migrations.loader import MigrationLoader
from filelock import FileLock

from sueca_site import data_folder, environment, files
from sueca_site.data_folder import SECRET_KEY_FILE, DataError

from . import catalogue, postgres, sqlite
from .catalogue import Backup, Reason

DRAFT = ".draft-"

_OUR_APPS = ("games", "lobby")
_SPARE_BYTES = 100 * 1024 * 1024


def make(reason: Reason = Reason.REQUEST, schema: int | None = None) -> Backup:
    """Add a checked backup to those that the site keeps, and only then delete the oldest."""
    with one_at_a_time():
        backup = catalogue.next_backup(reason, schema)
        make_in(backup.folder)
        catalogue.rotate()
    return backup


def make_in(folder: Path) -> None:
    """Write one snapshot, which holds up no writer. The folder appears only once it is whole and checked."""
    if folder.exists():
        raise DataError(f"{folder} already exists; name a new folder.")
    engine = postgres if settings.CLUSTER else sqlite
    with _explained():
        folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # A backup must not fill the disk on which the site saves its cards.
        if shutil.disk_usage(folder.parent).free < engine.size() + _SPARE_BYTES:
            raise DataError(f"the disk of {folder.parent} is nearly full; make room on it.")
        with tempfile.TemporaryDirectory(prefix=DRAFT, dir=folder.parent) as scratch:
            draft = Path(scratch) / "backup"
            draft.mkdir(mode=0o700)
            engine.dump(draft / engine.FILE)
            (draft / engine.FILE).chmod(0o600)
            files.write(draft / SECRET_KEY_FILE, settings.SECRET_KEY)
            _check_is_whole(draft)
            files.rename(draft, folder)


def check(folder: Path) -> None:
    """Read a backup through, and raise `DataError` unless this site could be restored from it."""
    _check_is_whole(folder)
    if not settings.CLUSTER and (migration := from_newer_release(sqlite.migrations_in(folder / sqlite.FILE))):
        raise DataError(f"the backup is from a newer release (it has the migration {migration}); install that first.")


def from_newer_release(applied: Iterable[tuple[str, str]]) -> str | None:
    """The name of one of these migrations that this release does not have."""
    known = MigrationLoader(None).disk_migrations
    return next((f"{app}.{name}" for app, name in applied if app in _OUR_APPS and (app, name) not in known), None)


def restore(folder: Path) -> Backup | None:
    """Replace the stopped site's data with a backup's. Returns the backup that keeps what was replaced, if any."""
    check(folder)
    if environment.SECRET_KEY not in (None, data_folder.secret_key_in(folder)):
        raise DataError(f"set SUECA_SECRET_KEY to the text of {folder / SECRET_KEY_FILE}, or everyone is signed out.")
    with one_at_a_time():
        replaced = catalogue.next_backup(Reason.RESTORE)
        if settings.CLUSTER:
            postgres.check_is_unused()
            if postgres.tables():
                make_in(replaced.folder)
            postgres.restore(folder)
        else:
            sqlite.restore(folder, keep_in=replaced.folder)
        catalogue.rotate()
    return replaced if replaced.folder.exists() else None


@contextmanager
def one_at_a_time() -> Iterator[None]:
    with _explained():
        settings.BACKUPS_DIR.mkdir(mode=0o700, exist_ok=True)
        files.sync(settings.DATA_DIR)
        with FileLock(settings.BACKUPS_DIR / ".write.lock"):
            for draft in settings.BACKUPS_DIR.glob(f"{DRAFT}*"):  # left by a process that was killed
                shutil.rmtree(draft)
            yield


def _check_is_whole(folder: Path) -> None:
    engine = postgres if settings.CLUSTER else sqlite
    if not (folder / engine.FILE).is_file():
        raise DataError(f"there is no {engine.FILE} in {folder}; name a backup of this kind of site.")
    key = data_folder.secret_key_in(folder)
    if key is None:
        raise DataError(f"{folder / SECRET_KEY_FILE} is missing or empty; copy it from another backup.")
    with _explained():
        engine.check(folder / engine.FILE, key)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error, Error) as error:
        raise DataError(f"{' '.join(str(error).split())}; mend that and try again.") from None
