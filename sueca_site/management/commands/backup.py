"""`sueca backup`: copy the site's data, even while it serves."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from sueca_site import backups, database
from sueca_site.data_folder import DataError


class Command(BaseCommand):
    help = "Make a checked copy of the database and the secret key. The server may be running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "folder", type=Path, nargs="?", help="a folder that does not exist yet (default: with the daily backups)"
        )

    def handle(self, *args: Any, folder: Path | None, **options: Any) -> None:
        try:
            with database.explained():
                database.check()
            if folder is None:
                folder = backups.make().folder
            else:
                backups.make_in(folder)
        except DataError as error:
            raise CommandError(f"nothing was backed up: {error}") from None
        self.stdout.write(f"Backed up to {folder}. It holds secrets: keep it private.")
