"""One real process that can be killed and started again, and the two that hold data."""

import os
import re
import shlex
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil
import psycopg
import redis
import yaml

from tests.programs import missing, require_program
from tests.runs import starting_a_service
from tests.servers import ROOT, wait_for

START_SECONDS = 120
SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]


def command_of(service):
    command = SERVICES[service]["command"]
    return shlex.split(command) if isinstance(command, str) else command


def free_port():
    """Below the range that the system hands out, so that nothing takes it while its owner is dead."""
    while True:
        port = 20_000 + int.from_bytes(os.urandom(2)) % 10_000
        with socket.socket() as probe, suppress(OSError):
            probe.bind(("127.0.0.1", port))
            return port


def postgres_program(name):
    [server] = require_program("PostgreSQL")
    program = Path(server).resolve().with_name(name)
    return str(program) if program.exists() else missing(f"PostgreSQL's {name}", "apt install postgresql")


class Part:
    def __init__(self, name, command, folder, **options):
        starting_a_service()
        self.name, self.command, self.options = name, command, options
        self.log_file, self.process, self._logged_before = Path(folder) / f"{name}.log", None, 0

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *_):
        self.close()

    @property
    def pid(self):
        return self.process.pid

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    @property
    def log(self):
        return self.log_file.read_text(errors="replace")

    def is_ready(self):
        raise NotImplementedError

    def launch(self):
        with self.log_file.open("a") as log:
            self._logged_before = len(self.log)
            self.process = subprocess.Popen(
                self.command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **self.options
            )

    def wait_until_ready(self):
        def ready():
            assert self.running, f"{self.name} has exited:\n{self.log[-3000:]}"
            return self.is_ready()

        wait_for(ready, f"{self.name} to start", START_SECONDS)
        return self

    def start(self):
        self.launch()
        return self.wait_until_ready()

    def kill(self):
        """SIGKILL, to its children too, as when a container dies."""
        if self.running:
            parent = psutil.Process(self.pid)
            parent.suspend()  # so that it starts no more of them
            for process in (*parent.children(recursive=True), parent):
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            self.process.wait()

    def close(self):
        self.kill()

    def _has_logged(self, pattern):
        return re.search(pattern, self.log[self._logged_before :])


class Postgres(Part):
    def __init__(self, folder):
        starting_a_service()
        server, initdb = postgres_program("postgres"), postgres_program("initdb")
        # PostgreSQL will not run as root, and another user cannot enter pytest's folders.
        self._data, self.port = Path(tempfile.mkdtemp(prefix="sueca-postgres-")), free_port()
        options = {"cwd": self._data, **({"user": "nobody"} if os.geteuid() == 0 else {})}
        if "user" in options:
            shutil.chown(self._data, "nobody")
        settings = ["--username=sueca", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"]
        subprocess.run([initdb, *settings, self._data], check=True, capture_output=True, **options)
        place = ["-D", self._data, "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        super().__init__("postgres", [server, *command_of("postgres")[1:], *place], folder, **options)

    def url(self, database="sueca"):
        return f"postgres://sueca:not-for-the-logs@127.0.0.1:{self.port}/{database}"

    def connect(self, database="sueca"):
        return psycopg.connect(self.url(database), autocommit=True, connect_timeout=10)

    def create_database(self, name):
        with self.connect("postgres") as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def is_ready(self):
        with suppress(psycopg.OperationalError), self.connect("postgres"):
            return True

    def close(self):
        """A kill would leave its shared memory behind."""
        if self.running:
            self.process.send_signal(signal.SIGQUIT)
            self.process.wait()
        shutil.rmtree(self._data)


class Redis(Part):
    def __init__(self, folder):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.client = redis.Redis(connection_pool=redis.ConnectionPool.from_url(self.url, decode_responses=True))
        arguments = command_of("redis")[1:]
        place = ["--bind", "127.0.0.1", "--port", str(self.port)]
        super().__init__("redis", [*require_program("Redis"), *arguments, *place], folder, cwd=folder)

    def is_ready(self):
        with suppress(redis.ConnectionError):
            return self.client.ping()

    def empty(self):
        self.client.flushall()
