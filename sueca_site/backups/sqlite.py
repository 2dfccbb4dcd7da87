"""Backups of the embedded database. Each is a data folder of its own."""

import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from django.conf import settings

from sueca_site import data_folder, environment, files, secret_key
from sueca_site.data_folder import DATABASE_FILE, SECRET_KEY_FILE, DataError

FILE = DATABASE_FILE


def size() -> int:
    return sum(file.stat().st_size for file in _files_in(settings.DATA_DIR))


def dump(target: Path) -> None:
    source = settings.DATA_DIR / FILE
    if not source.is_file():
        raise DataError(f"there is no {FILE} in {settings.DATA_DIR}; set SUECA_DATA_DIR to the site's folder.")
    with closing(sqlite3.connect(source, timeout=20)) as database:
        database.execute("VACUUM INTO ?", [str(target)])


def damage_in(file: Path) -> str | None:
    """The first fault that a quick check of a site's own database finds."""
    with closing(sqlite3.connect(file, timeout=20)) as database:
        return _first_fault(database, "quick_check")


def check(file: Path, key: str) -> None:
    with _reading(file) as database:
        if fault := _first_fault(database, "integrity_check"):
            raise DataError(f"{file} is damaged ({fault}); use an earlier backup.")
        tables = {name for (name,) in database.execute("SELECT name FROM sqlite_schema")}
        if "django_migrations" not in tables:
            raise DataError(f"{file} holds no site; use an earlier backup.")
        if "django_session" in tables and secret_key.signed_any(key, database.execute(secret_key.SESSIONS)) is False:
            raise DataError(f"the {SECRET_KEY_FILE} beside {file} is not its key; copy it from another backup.")


def migrations_in(file: Path) -> list[tuple[str, str]]:
    with _reading(file) as database:
        return database.execute("SELECT app, name FROM django_migrations").fetchall()


def restore(folder: Path, keep_in: Path) -> None:
    """Restore a backup. The replaced files are moved to `keep_in`, since a damaged database cannot be backed up."""
    data = settings.DATA_DIR
    with data_folder.locked(data), tempfile.TemporaryDirectory(dir=data) as scratch:
        draft = Path(scratch) / FILE
        with _reading(folder / FILE) as database:
            database.execute("VACUUM INTO ?", [str(draft)])
        if replaced := _files_in(data):
            with tempfile.TemporaryDirectory(dir=keep_in.parent) as other_scratch:
                kept = Path(other_scratch) / "backup"
                kept.mkdir(mode=0o700)
                for file in replaced:
                    shutil.copyfile(file, kept / file.name)
                files.write(kept / SECRET_KEY_FILE, environment.SECRET_KEY or data_folder.secret_key_in(data) or "")
                files.rename(kept, keep_in)
        # The old log must be gone before the new database comes, or SQLite would apply it.
        for file in replaced:
            file.unlink()
        files.write(data / SECRET_KEY_FILE, data_folder.secret_key_in(folder) or "")
        files.rename(draft, data / FILE)


def _files_in(folder: Path) -> list[Path]:
    return [file for ending in ("", "-wal", "-shm") if (file := folder / f"{FILE}{ending}").exists()]


def _reading(file: Path) -> closing[sqlite3.Connection]:
    """Open a backup, which may be on a read-only disk. SQLite would ignore the log of an immutable file."""
    mode = "mode=ro" if file.with_name(f"{file.name}-wal").exists() else "immutable=1"
    return closing(sqlite3.connect(f"{file.absolute().as_uri()}?{mode}", uri=True))


def _first_fault(database: sqlite3.Connection, pragma: str) -> str | None:
    try:
        (verdict,) = database.execute(f"PRAGMA {pragma}(1)").fetchone()
    except sqlite3.OperationalError:
        raise  # a full or busy disk is not damage
    except sqlite3.DatabaseError as error:
        return str(error)
    return None if verdict == "ok" else str(verdict).splitlines()[-1]
