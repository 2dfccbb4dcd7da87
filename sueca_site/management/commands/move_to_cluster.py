"""`sueca move_to_cluster`: fill a new cluster with an embedded site's data."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import psycopg
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import Error

from sueca_site.data_folder import DataError
from sueca_site.ops.moving import move_to_cluster


class Command(BaseCommand):
    help = "Copy everything in a backup of the embedded site into a cluster that has no players yet."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, help="a folder that `backup` made")

    def handle(self, *args: Any, folder: Path, **options: Any) -> None:
        if not settings.CLUSTER:
            raise CommandError("set DATABASE_URL, REDIS_URL and SUECA_SECRET_KEY to those of the cluster.")
        try:
            count = move_to_cluster(folder)
        except (DataError, OSError, UnicodeError, Error, psycopg.Error) as error:
            raise CommandError(f"nothing was moved: {error}") from None
        self.stdout.write(f"Moved {count} rows.")
