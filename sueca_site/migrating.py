"""The embedded site looks after its own database. A cluster has a step for it."""

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import Error, connection
from django.db.migrations.executor import MigrationExecutor


def migrate_if_behind() -> None:
    try:
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", interactive=False, verbosity=0)
    except Error as error:
        raise CommandError(f"cannot open the database in {settings.DATA_DIR} ({error}).") from None
    finally:
        connection.close()
