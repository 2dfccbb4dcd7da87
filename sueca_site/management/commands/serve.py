"""`sueca serve`: run the site."""

import io
import sys
import threading
import webbrowser
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError
from contextlib import ExitStack
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import segno
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from sueca_site import data_folder, database
from sueca_site.backups import schedule
from sueca_site.host import first_admin, lan, restarting

EVERY_ADDRESS = ("0.0.0.0", "::")


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


class Command(BaseCommand):
    help = "Run the site."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", help="the address to listen on (default: 127.0.0.1)")
        parser.add_argument("--port", type=port_number, default=8000, help="default: 8000; 0 picks a free one")
        parser.add_argument("--lan", action="store_true", help="let phones on the same network play")
        parser.add_argument("--open", action="store_true", help="open the host's page in this computer's browser")
        parser.add_argument("--restore", type=Path, help=SUPPRESS)  # for the host's page

    def handle(self, *args: Any, host: str | None, port: int, restore: Path | None, **options: Any) -> None:
        host = host or ("0.0.0.0" if options["lan"] else "127.0.0.1")
        with ExitStack() as held:
            if not settings.CLUSTER:
                held.enter_context(data_folder.locked(settings.DATA_DIR))
            if restore:
                restarting.restore(restore)
            database.prepare()
            # A cluster's output goes to logs that others may read.
            needs_admin = not settings.CLUSTER and first_admin.is_needed()
            announce = partial(self._announce, host, options["lan"], options["open"], needs_admin)
            connection.close()
            schedule.start()
            # No other command should pay for importing Twisted.
            import_module("sueca_site.server.reactor")
            from sueca_site.asgi import application
            from sueca_site.server.startup import SiteServer

            if settings.METRICS_ADDRESS:
                self._serve_metrics()
            server = SiteServer(application, host, port, announce)
            server.run()
        if server.failure:
            raise CommandError(f"cannot listen on {host} port {port} ({server.failure}); try another --port or --host.")

    def _serve_metrics(self) -> None:
        from sueca_site.ops import metrics  # it imports Redis, which would slow the start

        try:
            metrics.serve(whole_site=True)
        except OSError as error:
            raise CommandError(f"cannot listen on SUECA_METRICS_ADDRESS ({error.strerror}).") from None

    def _announce(self, host: str, on_lan: bool, opens: bool, needs_admin: bool, port: int) -> None:
        restarting.serve_arguments = ["--host", host, "--port", str(port), *["--lan"] * on_lan]
        here = lan.url_of("127.0.0.1" if host in EVERY_ADDRESS else host, port)
        lines = [f"Sueca is ready at {here}/"]
        if on_lan:
            lan.start(None if host in EVERY_ADDRESS else host, port)
            lines += _network_lines()
        link = (settings.PUBLIC_URL or here) + first_admin.new_link() if needs_admin or opens else ""
        if needs_admin:
            lines.append(f"To make the site's admin, open {link}")
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")  # a log file on Windows may be unable to hold the QR code
        self.stdout.write("\n".join(lines))
        self.stdout.flush()
        if opens:  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()


def _network_lines() -> list[str]:
    addresses = lan.follow()
    if not (addresses and addresses.in_use):
        return ["This computer is on no network yet. Once it is, /host/ has the address for phones."]
    picture = io.StringIO()
    segno.make_qr(f"{addresses.in_use}/").terminal(picture, compact=True)
    lines = [f"On this network: {addresses.in_use}/", picture.getvalue()]
    lines += [f"Or: {each}/" for each in addresses.others]
    return [*lines, f"The address has changed from {addresses.lost}/; see /host/."] if addresses.lost else lines
