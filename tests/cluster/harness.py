"""A whole cluster on loopback, started with the commands of docker-compose.yml.

with Cluster(folder, webs=2) as cluster:
    tab = Visitor(cluster.urls[0]).play_bots()
    cluster.parts["worker"].kill()
    cluster.parts["worker"].start()
"""

import os
import secrets
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

from celery import Celery

from tests.clients import Visitor
from tests.cluster.processes import SERVICES, Part, Postgres, Redis, command_of, free_port, postgres_program
from tests.line import Line
from tests.servers import ROOT, wait_for

CELERY_SERVICES = ("worker", "slow-worker", "beat")


class Web(Part):
    def __init__(self, name, folder, environment, root=ROOT):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        command = [*command_of("web"), "--host", "127.0.0.1", "--port", str(self.port)]  # the last of each counts
        super().__init__(name, command, folder, cwd=root, env={**environment, "PGAPPNAME": name})

    def is_ready(self):
        return self._has_logged("ready at")


class CeleryService(Part):
    def __init__(self, name, folder, environment, root=ROOT):
        super().__init__(name, command_of(name), folder, cwd=root, env={**environment, "PGAPPNAME": name})
        self._sign_of_life = Path(environment["SUECA_DATA_DIR"]) / f"{name}.alive"

    def launch(self):
        self._sign_of_life.unlink(missing_ok=True)
        super().launch()

    def is_ready(self):
        return self._sign_of_life.exists()


class Cluster:
    """`parts` has postgres, redis, web-1 to web-N, worker, slow-worker and beat. Keywords are their environment."""

    def __init__(self, folder, webs=2, by_line=False, dump=None, root=ROOT, **settings):
        """With `by_line`, the site reaches PostgreSQL over `line`. It starts from any `dump`, in SQL."""
        self._by_line, self._dump, self._root = by_line, dump, root
        self.folder, self.parts, self._web_count, self._settings = Path(folder), {}, webs, settings
        (self.folder / "data").mkdir(parents=True, exist_ok=True)

    def __enter__(self):
        with ExitStack() as started:
            self.postgres = started.enter_context(Postgres(self.folder))
            self.redis = started.enter_context(Redis(self.folder))
            self.environment = self._environment()
            if self._by_line:
                self.line = started.enter_context(Line(self.postgres.port))
                port = self.line.url.rpartition(":")[2]
                self.environment["DATABASE_URL"] = self.postgres.url().replace(f":{self.postgres.port}/", f":{port}/")
            if self._dump:
                psql = [postgres_program("psql"), "--quiet", "--set=ON_ERROR_STOP=1", self.postgres.url()]
                subprocess.run(psql, input=self._dump, check=True)
            migration = self.run(command_of("migrate"))
            assert migration.returncode == 0, migration.stderr
            self.webs = [Web(f"web-{n + 1}", self.folder, self.environment, self._root) for n in range(self._web_count)]
            site = [
                *self.webs,
                *(CeleryService(name, self.folder, self.environment, self._root) for name in CELERY_SERVICES),
            ]
            self.parts = {part.name: part for part in (self.postgres, self.redis, *site)}
            for part in site:
                started.callback(part.close)
                part.launch()
            for part in site:
                part.wait_until_ready()
            self.wait_until_healthy()
            self._started = started.pop_all()
        return self

    def __exit__(self, *_):
        self._started.close()

    @property
    def urls(self):
        return [web.url for web in self.webs]

    def run(self, command, **settings):
        environment = {**self.environment, **settings}
        return subprocess.run(command, cwd=self._root, env=environment, capture_output=True, text=True, timeout=300)

    def manage(self, *arguments, **settings):
        return self.run(["python", "manage.py", *arguments], **settings)

    def query(self, sql, *parameters):
        with self.postgres.connect() as connection:
            cursor = connection.execute(sql, parameters or None)
            return cursor.fetchall() if cursor.description else None

    def send_tasks(self, task, *arguments, queue, times=1):
        with Celery(broker=self.redis.url, set_as_current=False, fixups=[]) as celery:
            for _ in range(times):
                celery.send_task(task, arguments, queue=queue)

    def parts_down(self):
        """What /healthz says."""
        return Visitor(next(web.url for web in self.webs if web.running)).get("/healthz").json()["down"]

    def passes_health_check(self, service):
        """Run its container's check; that of `web` asks the last web process."""
        check = SERVICES[service]["healthcheck"]["test"].replace("$$", "$").replace(":8000", f":{self.webs[-1].port}")
        return self.run(["sh", "-c", check], no_proxy="127.0.0.1").returncode == 0

    def wait_until_healthy(self):
        wait_for(lambda: not self.parts_down(), "/healthz to find nothing down", seconds=60)

    def _environment(self):
        # Without bytecode, which the image has, every start would compile every library again.
        unwanted = ("SUECA_", "DJANGO_", "PYTHONDONTWRITEBYTECODE")
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(unwanted)}
        return {
            **inherited,
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "DATABASE_URL": self.postgres.create_database("sueca"),
            "REDIS_URL": self.redis.url,
            "SUECA_SECRET_KEY": secrets.token_hex(32),
            "SUECA_DATA_DIR": str(self.folder / "data"),
            "SUECA_PAUSE_SCALE": "0",
            "TMPDIR": str(self.folder),
            **self._settings,
        }
