"""Which tests the short run takes."""

import os
import subprocess
import sys

import pytest

from tests.servers import ROOT

SAMPLE = """
import pytest
from tests.servers import Server

@pytest.fixture(scope="session")
def server(tmp_path_factory): return Server(tmp_path_factory.mktemp("shared"))

@pytest.fixture(scope="module")
def own(tmp_path_factory): return Server(tmp_path_factory.mktemp("own"))

def test_in_process(): pass
def test_shared(server): pass
def test_own(own): pass
def test_inline(tmp_path): Server(tmp_path)

@pytest.mark.long
def test_marked(): pass

@pytest.mark.journey
def test_journey(server, own): pass
"""


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["--short"], {"in_process", "journey", "own"}),  # `own` starts nothing after the journey
        (["--short", "-k", "not journey"], {"in_process"}),
        ([], {"in_process", "shared", "own", "inline", "marked", "journey"}),
    ],
)
def test_only_a_journey_starts_a_server_in_the_short_run(tmp_path, options, expected):
    (tmp_path / "test_sample.py").write_text(SAMPLE)
    environment = {**os.environ, "PYTHONPATH": str(ROOT), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    command = [sys.executable, "-m", "pytest", "-p", "tests.runs", "-rp", *options]
    lines = subprocess.check_output(command, cwd=tmp_path, env=environment, text=True).splitlines()
    assert {line.partition("::test_")[2] for line in lines if line.startswith("PASSED")} == expected
