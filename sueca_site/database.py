"""What is checked before the site uses its database, and the backup that comes before a migration."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from django.conf import settings
from django.core.management import call_command
from django.db import Error, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

from . import backups, data_folder, secret_key
from .backups import sqlite
from .data_folder import DATABASE_FILE, SECRET_KEY_FILE, DataError

_RESTORE = "`sueca restore` lists the backups and brings one back"


def check() -> None:
    """Raise `DataError`, and change nothing, if using the database would lose data or fail later."""
    if not settings.CLUSTER:
        _check_file()
    if not connection.introspection.table_names():
        _check_site_is_new()
        return
    if settings.CLUSTER:
        _check_server_is_writable()
    if migration := backups.from_newer_release(MigrationRecorder(connection).applied_migrations()):
        raise DataError(
            f"the database is from a newer release (it has the migration {migration}); install that release "
            f"again, or go back to the backup from before the upgrade: {_RESTORE}."
        )
    secret_key.check()


def prepare() -> None:
    """Get the database ready to serve. Only the embedded site migrates here: a cluster runs `migrate` first."""
    if settings.CLUSTER:
        with suppress(Error):
            check()
        connection.close()
        return
    with migrating() as is_behind:
        if is_behind:
            call_command("migrate", interactive=False, verbosity=0)


@contextmanager
def migrating(*, to_target: bool = False) -> Iterator[bool]:
    """Check the database, and back it up if it is about to change. Yields whether it lacks any migration."""
    with explained(), ExitStack() as held:
        check()
        executor = MigrationExecutor(connection)
        is_behind = bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
        if is_behind or to_target:
            if not settings.CLUSTER:
                held.enter_context(data_folder.locked(settings.DATA_DIR))
            if applied := len(executor.loader.applied_migrations):
                _back_up(applied)
        yield is_behind
        secret_key.store_if_new()


@contextmanager
def explained() -> Iterator[None]:
    """Turn a failure of the database or the disk into one line."""
    try:
        yield
    except (Error, sqlite3.Error, OSError) as error:
        place = "at DATABASE_URL" if settings.CLUSTER else f"in {settings.DATA_DIR}"
        raise DataError(
            f"cannot use the database {place} ({' '.join(str(error).split())}); mend that and try again."
        ) from None
    finally:
        connection.close()


def _back_up(applied_migrations: int) -> None:
    try:
        backups.make(backups.Reason.UPGRADE, schema=applied_migrations)
    except DataError as error:
        raise DataError(f"nothing was migrated, because the backup before it failed: {error}") from None


def _check_file() -> None:
    """Check SQLite's file before Django connects, which would create a missing one or drop an empty one's log."""
    file = settings.DATA_DIR / DATABASE_FILE
    if not file.exists() or file.stat().st_size == 0:
        _check_site_is_new()
    elif damage := sqlite.damage_in(file):
        raise DataError(f"the database {file} is damaged ({damage}); {_RESTORE}.")


def _check_site_is_new() -> None:
    signs_of_use = [settings.BACKUPS_DIR] if backups.stored() else []
    cause = "the database at DATABASE_URL is empty"
    if not settings.CLUSTER:
        file = settings.DATA_DIR / DATABASE_FILE
        cause = f"the database {file} is {'empty' if file.exists() else 'missing'}"
        if data_folder.secret_key_in(settings.DATA_DIR):
            signs_of_use.append(settings.DATA_DIR / SECRET_KEY_FILE)
    if signs_of_use:
        raise DataError(
            f"{cause}, but this site was used before; {_RESTORE}. "
            f"To start a new site instead, move away {' and '.join(map(str, signs_of_use))}."
        )


def _check_server_is_writable() -> None:
    with connection.cursor() as cursor:
        cursor.execute("SHOW transaction_read_only")
        if cursor.fetchone() == ("on",):
            raise DataError("the database at DATABASE_URL is read-only; name the primary server, and allow writing.")
