"""Backups of a cluster's database, made with PostgreSQL's own programs."""

import os
import subprocess
import tempfile
from pathlib import Path

from django.db import connection

from sueca_site import environment
from sueca_site.data_folder import DataError

FILE = "sueca.dump"


def size() -> int:
    """The size of the tables, which a compressed dump stays under."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT coalesce(sum(pg_table_size(relid)), 0) FROM pg_stat_user_tables")
        return int(cursor.fetchone()[0])


def tables() -> list[str]:
    return connection.introspection.table_names()


def dump(target: Path) -> None:
    _run("pg_dump", *_connection(), "--format=custom", f"--file={target}")


def check(file: Path, _key: str) -> None:
    """Unpacking every row finds a dump that is cut short or damaged."""
    _run("pg_restore", f"--file={os.devnull}", str(file))


def check_is_unused() -> None:
    connection.close()
    connection.close_pool()  # type: ignore[attr-defined]
    others = (
        "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() "
        "AND backend_type = 'client backend' AND pid <> pg_backend_pid()"
    )
    if int(_run("psql", *_connection(), "--no-psqlrc", "--tuples-only", f"--command={others}")):
        raise DataError("the database is in use; stop the web processes, the workers and beat first.")


def restore(folder: Path) -> None:
    """Restore in one transaction. All tables are dropped first, since a newer release has some that the dump lacks."""
    drops = [f"--command=DROP TABLE {connection.ops.quote_name(table)} CASCADE" for table in tables()]
    with tempfile.TemporaryDirectory() as scratch:
        script = f"--file={scratch}/restore.sql"
        _run("pg_restore", "--no-owner", "--no-privileges", script, str(folder / FILE))
        options = ("--no-psqlrc", "--quiet", "--single-transaction", "--set=ON_ERROR_STOP=1")
        _run("psql", *_connection(), *options, *drops, script)


def _connection() -> list[str]:
    """The arguments that name the database. The password goes in the environment, where other users cannot see it."""
    from psycopg.conninfo import make_conninfo  # importing psycopg would slow the embedded start

    database = environment.DATABASE or {}
    place = {name.lower(): database.get(name) or None for name in ("HOST", "PORT", "USER")}
    options = {"connect_timeout": 10, "dbname": database["NAME"], **place, **database.get("OPTIONS", {})}
    return ["--no-password", f"--dbname={make_conninfo(**options)}"]


def _run(program: str, *arguments: str) -> str:
    password = (environment.DATABASE or {}).get("PASSWORD")
    variables = {**os.environ, **({"PGPASSWORD": password} if password else {})}
    try:
        done = subprocess.run([program, *arguments], env=variables, capture_output=True, text=True, errors="replace")
    except FileNotFoundError:
        raise DataError(f"{program} is not installed; install PostgreSQL's client, in the server's version.") from None
    if done.returncode:
        lines = done.stderr.splitlines() or [f"exit status {done.returncode}"]
        cause = next((line for line in lines if "error:" in line.lower()), lines[0])  # other lines may quote a row
        raise DataError(f"{program} failed ({cause}); mend that, or use an earlier backup.")
    return done.stdout
