import signal
from argparse import ArgumentParser
from contextlib import ExitStack, suppress
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.bots.arena import BotError
from games.bots.sitting import Sitting, TableError

from .arena import add_program_options, require_timeout, side_of


class Command(BaseCommand):
    help = "Take a seat at a friends' table, and play its cards with your own bot."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("link", metavar="LINK", help="the table's invite link")
        parser.add_argument("command", metavar="COMMAND", help="your bot, in quotes, or one of our levels")
        parser.add_argument("--name", default="Program", help="its name at the table (default: %(default)s)")
        add_program_options(parser)

    def handle(self, *args: Any, link: str, command: str, name: str, timeout: float, **options: Any) -> None:
        require_timeout(timeout)
        link = link.strip()
        if not (link.startswith(("http://", "https://")) and link.isascii()):
            raise CommandError("LINK is the table's whole invite link, which starts with http:// or https://.")
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            with ExitStack() as stack, suppress(KeyboardInterrupt):
                Sitting(link, name, side_of(command, timeout, options["one_shot"], stack), self._tell).play()
                self._tell("The bot no longer has a seat.")
        except (BotError, TableError) as error:
            raise CommandError(error) from None

    def _tell(self, news: str) -> None:
        self.stdout.write(news)
        self.stdout.flush()
