"""The folder that holds the embedded database, the secret key, the backups and the compressed static files."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock, Timeout
from platformdirs import user_data_path

from . import files

DATABASE_FILE = "sueca.sqlite3"
SECRET_KEY_FILE = "secret_key"
BACKUPS_FOLDER = "backups"


class DataError(ImproperlyConfigured):
    """The site's data cannot be used as asked. The message is one line, with the cause and what to do."""


def path() -> Path:
    chosen = os.environ.get("SUECA_DATA_DIR")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("sueca", appauthor=False)


def secret_key_in(folder: Path) -> str | None:
    try:
        return (folder / SECRET_KEY_FILE).read_text(encoding="utf-8", errors="replace").strip() or None
    except OSError:
        return None


def prepare() -> None:
    """Make the folder, and check that we may write to it and to what it holds."""
    folder = path()
    try:
        if not folder.is_dir():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            files.sync(folder.parent)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise DataError(
            f"cannot write to the data folder {folder} ({error.strerror}); "
            "make it writable for this user, or set SUECA_DATA_DIR to one that is."
        ) from None
    for pattern in (f"{DATABASE_FILE}*", "*.lock", "static", BACKUPS_FOLDER, f"{BACKUPS_FOLDER}/.*.lock"):
        for entry in sorted(folder.glob(pattern)):
            if not os.access(entry, os.R_OK | os.W_OK) and entry.exists():
                raise DataError(f"cannot write to {entry}; make it writable for this user.")


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep every other embedded server off the folder. The thread that holds the lock may take it again."""
    lock = FileLock(folder / "serve.lock", is_singleton=True)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise DataError(
            f"another server is using {folder}; stop it, or set SUECA_DATA_DIR to another folder."
        ) from None
    try:
        yield
    finally:
        lock.release()
