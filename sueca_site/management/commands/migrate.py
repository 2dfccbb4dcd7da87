"""Django's command, which here checks the database and backs it up first."""

from typing import Any

from django.core.management.commands import migrate

from sueca_site import database


class Command(migrate.Command):
    _from_shell = False  # other callers are `database.prepare`, which has made the backup, and tests

    def run_from_argv(self, argv: list[str]) -> None:
        self._from_shell = True
        super().run_from_argv(argv)

    def execute(self, *args: Any, **options: Any) -> Any:
        if not self._from_shell or options["plan"] or options["check_unapplied"]:
            return super().execute(*args, **options)
        with database.migrating(to_target=bool(options["migration_name"])):
            return super().execute(*args, **options)
