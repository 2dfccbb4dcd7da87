"""`sueca restore`: list the backups, check one, or bring one back."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from sueca_site import backups
from sueca_site.data_folder import DataError


class Command(BaseCommand):
    help = "Replace the stopped site's data with a backup, and keep what it replaces. With no backup named, list them."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("backup", nargs="?", help="a name from the list, or a folder that `backup` made")
        parser.add_argument("--check", action="store_true", help="only check the backup; the site may be running")

    def handle(self, *args: Any, backup: str | None, check: bool, **options: Any) -> None:
        folders = {each.name: each.folder for each in backups.stored()}
        if backup is None:
            if check:
                raise CommandError("name the backup to check; `sueca restore` lists them.")
            heading = f"Backups in {settings.BACKUPS_DIR}, newest first. Restore one with `sueca restore NAME`."
            self.stdout.write("\n".join([heading, *folders]) if folders else f"No backups in {settings.BACKUPS_DIR}.")
            return
        folder = folders.get(backup, Path(backup))
        if check:
            backups.check(folder)
            self.stdout.write(f"{folder} is sound.")
            return
        try:
            replaced = backups.restore(folder)
        except DataError as error:
            raise CommandError(f"nothing was restored: {error}") from None
        self.stdout.write(f"Restored {folder}." + (f" What it replaced is in {replaced.name}." if replaced else ""))
