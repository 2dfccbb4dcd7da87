"""Whether a secret key belongs to a database. With another key, every guest would lose their seats and history."""

import secrets
from collections.abc import Iterable
from importlib import import_module

from django.conf import settings
from django.core import signing
from django.db import connection

from . import data_folder, environment, files
from .data_folder import SECRET_KEY_FILE, DataError

SESSIONS = "SELECT session_data FROM django_session ORDER BY expire_date DESC"
_SESSION_SALT = "django.contrib.sessions.SessionStore"
_SHORTEST = 50
_OR_ACCEPT = "or run `sueca accept_new_key`, which signs everyone out and costs guests their history."


def signed_any(key: str, sessions: Iterable[tuple[str]]) -> bool | None:
    """Whether the key signed any of the rows of `SESSIONS`, or None if there are no rows."""
    signer, found = signing.TimestampSigner(key=key, salt=_SESSION_SALT, fallback_keys=[]), None
    for (session,) in sessions:
        try:
            signer.unsign(session)
        except signing.BadSignature:
            found = False
        else:
            return True
    return found


def check() -> None:
    """Refuse a key that is missing, cut short, or not the one that the site's database was used with."""
    tables = connection.introspection.table_names()
    if "django_session" not in tables:
        return
    with connection.cursor() as cursor:
        cursor.execute(f"{SESSIONS} LIMIT 1")
        fits = signed_any(settings.SECRET_KEY, cursor.fetchall())
        if fits is False:  # the newest session is nearly always enough
            cursor.execute(SESSIONS)
            fits = signed_any(settings.SECRET_KEY, cursor)
        if fits or (fits is None and _is_whole()):
            return
        if fits is None:
            cursor.execute("SELECT 1 FROM auth_user LIMIT 1")
            if cursor.fetchone() is None and not data_folder.secret_key_in(settings.DATA_DIR):
                return  # nobody has come yet, so a new key costs nothing
    if environment.SECRET_KEY:
        raise DataError(
            "SUECA_SECRET_KEY is not the key that this database was used with; "
            f"put the old one back (each backup has it, in {SECRET_KEY_FILE}), {_OR_ACCEPT}"
        )
    file, stored = settings.DATA_DIR / SECRET_KEY_FILE, data_folder.secret_key_in(settings.DATA_DIR)
    if stored is None:
        cause = "is empty or unreadable" if file.exists() else "is missing"
    else:
        cause = "is cut short" if len(stored) < _SHORTEST else "is not the key that this database was used with"
    raise DataError(
        f"{file} {cause}; copy it from a backup in {settings.BACKUPS_DIR}, "
        f"set SUECA_SECRET_KEY if you used that, {_OR_ACCEPT}"
    )


def store_if_new() -> None:
    """Save a new key. Call it once the database exists: a key with no database is taken to mean lost data."""
    if environment.SECRET_KEY:
        return
    if stored := data_folder.secret_key_in(settings.DATA_DIR):
        settings.SECRET_KEY = stored  # another command may have made it since the settings were read
    else:
        _make()


def accept_new() -> None:
    """Sign one empty session with the new key, so that `check` passes. The old key still works if it is found."""
    if not _is_whole():
        _make()
    import_module(settings.SESSION_ENGINE).SessionStore().create()


def _is_whole() -> bool:
    return len(environment.SECRET_KEY or data_folder.secret_key_in(settings.DATA_DIR) or "") >= _SHORTEST


def _make() -> None:
    settings.SECRET_KEY = secrets.token_urlsafe(48)
    files.write(settings.DATA_DIR / SECRET_KEY_FILE, settings.SECRET_KEY)
