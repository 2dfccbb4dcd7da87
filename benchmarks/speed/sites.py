"""The servers under test, each on loopback with a scratch folder."""

import os
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.cluster.harness import Cluster
from tests.cluster.processes import free_port
from tests.servers import ROOT, Server, wait_for

BOARDGAME_IO = Path(__file__).parent / "boardgameio"


@dataclass
class Site:
    url: str
    pids: dict[str, int]

    def cpu_seconds(self) -> dict[str, float]:
        """User and system time of each part, with that of its children, living or not."""
        return {name: sum(_cpu(process) for process in _family(pid)) for name, pid in self.pids.items()}

    def megabytes(self) -> float:
        """Proportional set size, which counts shared pages once."""
        return sum(_memory(process) for pid in self.pids.values() for process in _family(pid)) / 1e6


def _family(pid: int) -> list[psutil.Process]:
    return [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]


def _cpu(process: psutil.Process) -> float:
    with suppress(psutil.NoSuchProcess):
        return float(sum(process.cpu_times()[:4]))
    return 0


def _memory(process: psutil.Process) -> int:
    with suppress(psutil.NoSuchProcess):
        return process.memory_full_info().pss
    return 0


def settings(pause_scale: float) -> dict[str, str]:
    return {"SUECA_TRUSTED_PROXIES": "127.0.0.1", "SUECA_PAUSE_SCALE": str(pause_scale)}


@contextmanager
def embedded(pause_scale: float = 0, root: Path = ROOT, fsync_ms: int = 0) -> Iterator[Site]:
    with TemporaryDirectory() as folder:
        environment = settings(pause_scale) | (_slow_disk(folder, fsync_ms) if fsync_ms else {})
        with Server(folder, command=[sys.executable, str(root / "manage.py")], **environment) as server:
            yield Site(server.url, {"serve": server.process.pid})


@contextmanager
def cluster(pause_scale: float = 0, root: Path = ROOT) -> Iterator[Site]:
    with TemporaryDirectory() as folder, Cluster(folder, webs=1, root=root, **settings(pause_scale)) as running:
        yield Site(running.urls[0], {name: part.process.pid for name, part in running.parts.items()})


def _slow_disk(folder: str, milliseconds: int) -> dict[str, str]:
    source, library = Path(__file__).with_name("slow_disk.c"), f"{folder}/slow_disk.so"
    subprocess.run(["cc", "-shared", "-fPIC", f"-DDELAY_MS={milliseconds}", source, "-o", library], check=True)
    return {"LD_PRELOAD": library}


@contextmanager
def fan_out() -> Iterator[Site]:
    port = free_port()
    options = ["-b", "127.0.0.1", "-p", str(port), "-v", "0"]
    with _process([sys.executable, "-m", "daphne", *options, "benchmarks.speed.fan_out:application"], port) as site:
        yield site


@contextmanager
def boardgame_io() -> Iterator[Site]:
    if not (BOARDGAME_IO / "node_modules").exists():
        subprocess.run(["npm", "install", "--silent", "--no-package-lock"], cwd=BOARDGAME_IO, check=True)
    port = free_port()
    with _process(["node", str(BOARDGAME_IO / "server.cjs"), str(port)], port) as site:
        yield site


@contextmanager
def _process(command: list[str], port: int) -> Iterator[Site]:
    def listening() -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    environment = {**os.environ, "NODE_ENV": "production"}
    with subprocess.Popen(command, cwd=ROOT, env=environment, stdout=subprocess.DEVNULL) as process:
        try:
            wait_for(listening, f"{command[0]} to listen")
            yield Site(f"http://127.0.0.1:{port}", {"server": process.pid})
        finally:
            process.kill()
