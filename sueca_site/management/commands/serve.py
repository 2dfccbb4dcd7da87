"""`sueca serve`: run the site."""

import io
import socket
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import ExitStack
from functools import partial
from importlib import import_module
from typing import Any

import segno
from django.conf import settings
from django.core.management import BaseCommand, CommandError

from sueca_site import data_folder, database
from sueca_site.backups import schedule

EVERY_ADDRESS = ("0.0.0.0", "::")


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def lan_address() -> str:
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            # Connecting a datagram socket sends nothing; it only asks which interface leads out.
            probe.connect(("192.0.2.1", 9))
            return str(probe.getsockname()[0])
    except OSError:
        raise CommandError("this machine is on no network that it can find; name its address with --host.") from None


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


class Command(BaseCommand):
    help = "Run the site."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", help="the address to listen on (default: 127.0.0.1)")
        parser.add_argument("--port", type=port_number, default=8000, help="default: 8000; 0 picks a free one")
        parser.add_argument("--lan", action="store_true", help="let phones on the same network play")

    def handle(self, *args: Any, host: str | None, port: int, lan: bool, **options: Any) -> None:
        host = host or ("0.0.0.0" if lan else "127.0.0.1")
        lan_host = (lan_address() if host in EVERY_ADDRESS else host) if lan else None
        with ExitStack() as held:
            if not settings.CLUSTER:
                held.enter_context(data_folder.locked(settings.DATA_DIR))
            database.prepare()
            schedule.start()
            # No other command should pay for importing Twisted.
            import_module("sueca_site.server.reactor")
            from sueca_site.asgi import application
            from sueca_site.server.startup import SiteServer

            if settings.METRICS_ADDRESS:
                self._serve_metrics()
            server = SiteServer(application, host, port, partial(self._announce, host, lan_host))
            server.run()
        if server.failure:
            raise CommandError(f"cannot listen on {host} port {port} ({server.failure}); try another --port or --host.")

    def _serve_metrics(self) -> None:
        from sueca_site.ops import metrics  # it imports Redis, which would slow the start

        try:
            metrics.serve(whole_site=True)
        except OSError as error:
            raise CommandError(f"cannot listen on SUECA_METRICS_ADDRESS ({error.strerror}).") from None

    def _announce(self, host: str, lan_host: str | None, port: int) -> None:
        self.stdout.write(f"Sueca is ready at {url_of('127.0.0.1' if host in EVERY_ADDRESS else host, port)}/")
        if lan_host:
            settings.LAN_URL = url_of(lan_host, port)
            picture = io.StringIO()
            segno.make_qr(f"{settings.LAN_URL}/").terminal(picture, compact=True)
            self.stdout.write(f"On this network: {settings.LAN_URL}/\n{picture.getvalue()}")
        self.stdout.flush()
