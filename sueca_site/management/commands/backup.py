"""`sueca backup`: copy the embedded site's data, even while it serves."""

import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from sueca_site.ops.backups import BackupError, back_up


class Command(BaseCommand):
    help = "Copy the database and the secret key to a new folder. The server may be running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, help="a folder that does not exist yet")

    def handle(self, *args: Any, folder: Path, **options: Any) -> None:
        if settings.CLUSTER:
            raise CommandError("a cluster is backed up with pg_dump, as docs/hosting.md shows.")
        try:
            back_up(folder)
        except (BackupError, OSError, sqlite3.Error) as error:
            raise CommandError(f"nothing was backed up: {error}") from None
        self.stdout.write(f"Backed up to {folder}. It holds secrets: keep it private.")
