"""A cluster's `migrate`: the backup before it, the way back, and what it refuses."""

import gzip
import os
import subprocess
from pathlib import Path

from tests.cluster.processes import Postgres, postgres_program
from tests.servers import Server
from tests.site.keep_release import RELEASES, SECRET_KEY


def test_an_upgrade_is_backed_up_and_can_be_undone(tmp_path):
    with Postgres(tmp_path) as postgres:
        url = postgres.create_database("sueca")
        dump = gzip.decompress((RELEASES / "1.0" / "cluster.sql.gz").read_bytes())
        subprocess.run([postgres_program("psql"), "--quiet", url], input=dump, check=True, capture_output=True)
        path = f"{Path(postgres_program('pg_dump')).parent}{os.pathsep}{os.environ['PATH']}"
        # Nothing here connects to Redis.
        settings = {"DATABASE_URL": url, "REDIS_URL": "redis://127.0.0.1:1", "SUECA_SECRET_KEY": SECRET_KEY}
        site = Server(tmp_path / "site", **settings, PATH=path)

        def contents():
            with postgres.connect() as database:
                tables = database.execute("SELECT relname FROM pg_stat_user_tables").fetchall()
                return {name: sorted(database.execute(f"SELECT t::text FROM {name} t")) for (name,) in tables}

        def refusal(*arguments, **changed):
            done = Server(site.folder, **{**settings, "PATH": path, **changed}).manage(*arguments)
            [line] = done.stderr.splitlines()
            assert done.returncode == 1
            return line

        before = contents()
        assert "pg_dump is not installed" in refusal("migrate", PATH=str(tmp_path))
        assert "SUECA_SECRET_KEY is not the key" in refusal("migrate", SUECA_SECRET_KEY="another key " * 5)
        assert "is read-only" in refusal("migrate", DATABASE_URL=f"{url}?options=-cdefault_transaction_read_only%3Don")
        assert contents() == before

        assert site.manage("migrate").stderr == ""
        assert contents().keys() > before.keys()
        [backup] = (site.data_dir / "backups").glob("*-before-upgrade-*")
        assert "is empty, but" in refusal("migrate", DATABASE_URL=postgres.create_database("lost"))
        assert site.manage("restore", backup.name).stderr == ""
        assert contents() == before

        (backup / "sueca.dump").write_bytes((backup / "sueca.dump").read_bytes()[:-500])
        assert "pg_restore failed" in refusal("restore", backup.name)
        assert contents() == before
