"""Moving a backup of the embedded site into a cluster."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.contrib.auth import get_user_model
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from games.models import Match, Player
from sueca_site.data_folder import DATABASE_FILE, SECRET_KEY_FILE, DataError

_SOURCE = "embedded"


def move_to_cluster(folder: Path) -> int:
    """Copy every row as it is, or none, and return how many.

    dumpdata and loaddata would round times, and give the ids of deleted players, which old cookies hold, to new ones.
    """
    source = _database_in(folder)
    if (folder / SECRET_KEY_FILE).read_text(encoding="utf-8").strip() != settings.SECRET_KEY:
        raise DataError(f"set SUECA_SECRET_KEY to the text of {folder / SECRET_KEY_FILE}, or everyone is signed out.")
    models = [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]
    with _attached(source), transaction.atomic(using=_SOURCE), transaction.atomic(), connection.cursor() as cursor:
        if _migrations_of(_SOURCE) != _migrations_of(DEFAULT_DB_ALIAS):
            raise DataError("the backup and the cluster are of different releases; run `migrate` on both first.")
        tables = ", ".join(connection.ops.quote_name(model._meta.db_table) for model in models)
        cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        cursor.execute(f"LOCK TABLE {tables}")
        if any(model._default_manager.exists() for model in (Player, Match, get_user_model())):
            raise DataError("the cluster already has players or matches; move into a new one.")
        cursor.execute(f"TRUNCATE {tables}")
        count = sum(_copy_rows(model) for model in models)
        _continue_ids(models)
    return count


def _database_in(folder: Path) -> Path:
    if not (folder / DATABASE_FILE).is_file():
        raise DataError(f"there is no {DATABASE_FILE} in {folder}.")
    return folder / DATABASE_FILE


@contextmanager
def _attached(database: Path) -> Iterator[None]:
    """Opens a copy: SQLite writes beside a database even to read it, and the folder may be read-only."""
    with tempfile.TemporaryDirectory() as scratch:
        for file in database.parent.glob(f"{DATABASE_FILE}*"):
            shutil.copyfile(file, Path(scratch) / file.name)
        added = {DEFAULT_DB_ALIAS: {"ENGINE": "django.db.backends.sqlite3", "NAME": Path(scratch) / DATABASE_FILE}}
        connections.settings[_SOURCE] = connections.configure_settings(added)[DEFAULT_DB_ALIAS]
        try:
            yield
        finally:
            connections[_SOURCE].close()


def _migrations_of(alias: str) -> set[tuple[str, str]]:
    return set(MigrationRecorder(connections[alias]).applied_migrations())


def _copy_rows(model: type[Model]) -> int:
    fields, quote, count = model._meta.local_concrete_fields, connection.ops.quote_name, 0
    columns = ", ".join(quote(str(field.column)) for field in fields)
    rows = model._base_manager.using(_SOURCE).order_by().values_list(*(field.attname for field in fields))
    with (
        connection.cursor() as cursor,
        cursor.copy(f"COPY {quote(model._meta.db_table)} ({columns}) FROM STDIN") as copy,
    ):
        for row in rows.iterator():
            copy.write_row(
                [field.get_db_prep_save(value, connection) for field, value in zip(fields, row, strict=True)]
            )
            count += 1
    return count


def _continue_ids(models: list[type[Model]]) -> None:
    with connections[_SOURCE].cursor() as cursor:
        cursor.execute("SELECT name, seq FROM sqlite_sequence WHERE seq > 0")
        last_ids = dict(cursor.fetchall())
    with connection.cursor() as cursor:
        for model in models:
            if last_id := last_ids.get(model._meta.db_table):
                place = [model._meta.db_table, model._meta.pk.column]
                cursor.execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [*place, last_id])
