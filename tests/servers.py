"""The real `serve`, as a process on a free loopback port."""

import os
import re
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

from tests.runs import starting_a_service

ROOT = Path(__file__).resolve().parent.parent
MANAGE = [sys.executable, str(ROOT / "manage.py")]


def wait_for(condition, what, seconds=30):
    """The condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return value


@cache
def _migrated_database():
    with tempfile.TemporaryDirectory() as folder:
        site = Server(folder)
        site.manage("migrate", check=True)
        return (site.data_dir / "sueca.sqlite3").read_bytes()


class Server:
    # Migrations are most of a first start, so tests start from a copy of an empty database. Benchmarks do not.
    copies_database = False

    def __init__(self, folder, *arguments, command=MANAGE, **environment):
        starting_a_service()
        self.folder, self.arguments, self.command = Path(folder), arguments, command
        self.folder.mkdir(parents=True, exist_ok=True)
        self.data_dir, self.port, self.process = self.folder / "data", 0, None
        self.environment = {
            **{name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"},
            "SUECA_DATA_DIR": str(self.data_dir),
            "SUECA_PAUSE_SCALE": "0",
            **environment,
        }

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def start(self):
        """After a kill, it comes back on the same port."""
        if self.copies_database and self.command == MANAGE and not self.data_dir.exists():
            self.data_dir.mkdir(mode=0o700)
            (self.data_dir / "sueca.sqlite3").write_bytes(_migrated_database())
        with (self.folder / "log").open("a") as log:
            earlier = len(self.log)
            command = [*self.command, "serve", "--port", str(self.port), *self.arguments]
            self.process = subprocess.Popen(command, env=self.environment, cwd=self.folder, stdout=log, stderr=log)

        def announced():
            assert self.process.poll() is None, self.log
            return re.search(r"ready at http://\S+:(\d+)/", self.log[earlier:])

        try:
            self.port = int(wait_for(announced, "the server to start", seconds=90)[1])
        except AssertionError:
            self.kill()
            raise
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def manage(self, *arguments, **options):
        """Run a command on this server's data."""
        return subprocess.run(
            [*self.command, *arguments],
            env=self.environment,
            cwd=self.folder,
            capture_output=True,
            text=True,
            **options,
        )
