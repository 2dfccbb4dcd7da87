"""Programs that tests need: a test without one that works skips and says how to get it, but fails in CI."""

import os
import shutil
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pytest


@dataclass(frozen=True)
class Program:
    """`commands` are the ways to call it, best first. With `probe` for arguments, one that can do the job exits 0."""

    commands: tuple[tuple[str, ...], ...]
    probe: tuple[str, ...]
    package: str | None  # Debian's, or None for what scripts/browsers fetches


def _debian_postgres():
    """Debian keeps the server's programs off the PATH, in a folder for each version."""
    servers = Path("/usr/lib/postgresql").glob("*/bin/postgres")
    return [(str(path),) for path in sorted(servers, key=lambda path: -float(path.parts[-3]))]


_VERSION, _HELP = ("--version",), ("--help",)
_FETCHED = Path(__file__).resolve().parent.parent / ".venv-browsers" / "bin"
PROGRAMS = {
    "Caddy": Program((("caddy",),), ("list-modules",), "caddy"),  # Caddy 1 has no such command
    # Ubuntu's chromium-browser may be only a note that says to install a snap.
    "Chromium": Program((("chromium",), ("chromium-browser",), ("google-chrome",)), _VERSION, "chromium"),
    "Compose": Program((("docker-compose",), ("docker", "compose")), ("version",), "docker-compose"),
    "DejaVu Sans": Program((("fc-list",),), ("--quiet", "DejaVu Sans"), "fonts-dejavu-core"),
    "faketime": Program((("faketime",),), ("now", "true"), "faketime"),
    "Firefox": Program((("firefox-esr",), ("firefox",)), _VERSION, "firefox-esr"),
    "Firefox 107": Program(((str(_FETCHED / "FirefoxApp" / "firefox"),),), _VERSION, None),
    "geckodriver": Program(((str(_FETCHED / "geckodriver"),), ("geckodriver",)), _VERSION, None),
    "gettext": Program((("xgettext",),), _VERSION, "gettext"),
    "Node": Program((("node",),), _VERSION, "nodejs"),
    "PostgreSQL": Program((*_debian_postgres(), ("postgres",)), _VERSION, "postgresql"),
    # A test that mounts something does so where nobody else sees it.
    "unshare": Program(
        (("unshare", "--map-root-user", "--mount"),), ("mount", "-t", "tmpfs", "probe", "/tmp"), "util-linux"
    ),
    "Redis": Program((("redis-server",),), _VERSION, "redis-server"),
    "WebKit": Program((("WebKitWebDriver",),), _HELP, "webkit2gtk-driver"),
    "Xvfb": Program((("xvfb-run",),), _HELP, "xvfb xauth"),
}


def missing(what, remedy):
    """tests/runs.py gathers these reasons by their first word."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what} ({remedy})")


def require_program(name):
    """The words of a command that runs it."""
    package = PROGRAMS[name].package
    remedy = f"apt install {package}" if package else "scripts/browsers"
    return list(working_command(PROGRAMS[name]) or missing(name, remedy))


def require_node_module(file):
    path = Path(__file__).resolve().parent.parent / "node_modules" / file
    return path if path.exists() else missing("Node's packages", "apt install npm && npm install")


@cache
def working_command(program):
    for name, *words in program.commands:
        if (path := shutil.which(name)) and _succeeds([path, *words, *program.probe]):
            return (path, *words)
    return None


def _succeeds(command):
    try:
        return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=60).returncode == 0
    except (OSError, subprocess.TimeoutExpired):
        return False
