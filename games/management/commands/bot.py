import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.bots import Level, choose
from games.bots.position import PositionError, read_positions


class Command(BaseCommand):
    help = "Read bot positions until the input ends, and answer each with one card."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        levels = [level.value for level in Level]
        parser.add_argument("--level", choices=levels, default=Level.CLUB.value, help="default: %(default)s")
        parser.add_argument("--seed", type=int, default=0, help="for master's search (default: %(default)s)")

    def handle(self, *args: Any, level: str, seed: int, **options: Any) -> None:
        lines = (line.decode("utf-8-sig", errors="replace") for line in sys.stdin.buffer)
        try:
            for view in read_positions(lines):
                self.stdout.write(choose(Level(level), view, seed=seed))
                self.stdout.flush()
        except PositionError as error:
            raise CommandError(error) from error
