"""The site installs with no compiler on each system and Python that the README names."""

import os
import re
import runpy
import shutil
import subprocess
import sys

import pytest

from tests.servers import ROOT

SYSTEMS = [
    f"{cpu}-{system}"
    for cpu in ("x86_64", "aarch64")
    for system in ("pc-windows-msvc", "apple-darwin", "manylinux_2_28")
]
PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]


@pytest.mark.long
@pytest.mark.parametrize("system", SYSTEMS)
def test_the_requirements_resolve_to_wheels(system):
    assert f"Python {PYTHONS[0]} to {PYTHONS[-1]}" in (ROOT / "README.md").read_text("utf-8")
    options = runpy.run_path(str(ROOT / "scripts/setup"))["WHEELS_ONLY"]
    for python in PYTHONS:
        command = [sys.executable, "-m", "uv", "pip", "compile", "requirements.txt", "--no-deps", *options]
        command += ["--python-platform", system, "--python-version", python, "--python", sys.executable]
        environment = {**os.environ, "MACOSX_DEPLOYMENT_TARGET": "13.0", "UV_PYTHON_DOWNLOADS": "never"}
        resolved = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
        assert resolved.returncode == 0, f"{python}: {resolved.stderr}"


def test_without_python_the_file_for_a_mac_says_how_to_get_it(tmp_path):
    (tmp_path / "dirname").symlink_to(shutil.which("dirname"))
    started = subprocess.run([ROOT / "Sueca-Mac.command"], env={"PATH": str(tmp_path)}, capture_output=True, text=True)
    assert started.returncode == 1
    assert "precisa do Python" in started.stdout
    assert "needs Python" in started.stdout


def test_the_python_that_a_failed_install_asks_for_is_the_one_tried_next(tmp_path):
    asked_for = re.search(r"Python (3\.\d+)", runpy.run_path(str(ROOT / "scripts/setup"))["WHAT_TO_INSTALL"])[1]
    (tmp_path / "dirname").symlink_to(shutil.which("dirname"))
    for version in PYTHONS:
        (tmp_path / f"python{version}").write_text(f"#!/bin/sh\necho {version}\n")
        (tmp_path / f"python{version}").chmod(0o755)
    printed = subprocess.check_output([ROOT / "Sueca-Mac.command"], env={"PATH": str(tmp_path)}, text=True)
    assert printed.split()[-1] == asked_for
    assert re.search(r'"PYTHON=(.*)"', (ROOT / "Sueca-Windows.bat").read_text("utf-8"))[1] == f"py -{asked_for}"
