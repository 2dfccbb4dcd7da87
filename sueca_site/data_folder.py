"""The folder that holds the embedded database, the secret key and the compressed static files."""

import os
import secrets
import tempfile
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

SECRET_KEY_FILE = "secret_key"


def path() -> Path:
    chosen = os.environ.get("SUECA_DATA_DIR")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("sueca", appauthor=False)


def stored_secret_key() -> str | None:
    try:
        return (path() / SECRET_KEY_FILE).read_text(encoding="ascii", errors="replace").strip() or None
    except OSError:
        return None


def prepare() -> None:
    """Make the folder and its secret key, once."""
    folder = path()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(secrets.token_urlsafe(48))
        if (folder / SECRET_KEY_FILE).exists():
            Path(draft.name).unlink()
        else:
            Path(draft.name).replace(folder / SECRET_KEY_FILE)
    except OSError as error:
        raise ImproperlyConfigured(
            f"cannot write to the data folder {folder} ({error.strerror}); set SUECA_DATA_DIR to one that you can."
        ) from None
    if stored_secret_key() is None:
        raise ImproperlyConfigured(f"{folder / SECRET_KEY_FILE} is empty or unreadable; restore it, or delete it.")
