"""Nothing else runs the benchmarks, so a moved module would break them unnoticed."""

import os
import subprocess
import sys

import pytest

from tests.servers import ROOT


@pytest.mark.parametrize("name", sorted(path.parent.name for path in ROOT.glob("benchmarks/*/__main__.py")))
@pytest.mark.long
def test_a_benchmark_starts(name):
    environment = {key: value for key, value in os.environ.items() if key != "DJANGO_SETTINGS_MODULE"}
    command = [sys.executable, "-m", f"benchmarks.{name}", "--help"]
    started = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert started.stdout.startswith("usage:"), started.stderr
