"""Every test that uses the database, run again on PostgreSQL."""

import os
import subprocess
import sys

from tests.cluster.processes import Postgres
from tests.servers import ROOT


def test_the_database_tests_pass_on_postgresql_too(tmp_path):
    left_out = [f"--ignore=tests/{folder}" for folder in ("browser", "cluster", "package")]
    selection = ["-p", "tests.cluster.database_only", *left_out, "tests"]
    with Postgres(tmp_path) as postgres:
        with postgres.connect("postgres") as connection:
            connection.execute("ALTER SYSTEM SET fsync = off")
            connection.execute("SELECT pg_reload_conf()")
        run = subprocess.run(
            [sys.executable, "-m", "pytest", "-q", "--tb=short", f"--basetemp={tmp_path / 'tests'}", *selection],
            cwd=ROOT,
            env={**os.environ, "SUECA_TEST_POSTGRES": postgres.create_database("sueca")},
            capture_output=True,
            text=True,
        )
    assert run.returncode == 0, run.stdout + run.stderr
    assert "on postgresql" in run.stdout
