"""The `sueca` command: Django's, with our own commands first and one-line errors."""

import os
import sqlite3
import sys
from importlib import import_module

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from . import data_folder

USAGE = """\
usage: sueca COMMAND [options]

  serve            run the site
  bot              answer positions with a bot's card
  score            check and score match records
  standings        rank the pairs of a results sheet
  arena            measure two bots against each other
  sit              seat your own bot at a friends' table
  puzzles          make puzzles, or confirm them
  createsuperuser  make an admin
  founder_link     give a tournament's desk back to its founder
  backup           copy the site's data to a folder
  restore          list the backups, or bring one back
  move_to_cluster  fill a new cluster from an embedded site's backup

`sueca COMMAND --help` explains one; `sueca help` lists Django's commands too."""

NEED_NO_DATA = {
    "bot",
    "score",
    "standings",
    "arena",
    "sit",
    "puzzles",
    "help",
    "check",
    "makemessages",
    "compilemessages",
}


def main() -> None:
    arguments = sys.argv[1:]
    if arguments in ([], ["-h"], ["--help"]):
        print(USAGE)
        return
    if arguments[0] == "runserver":
        sys.exit("sueca: runserver has no WebSockets; use `sueca serve`.")
    os.environ["DJANGO_SETTINGS_MODULE"] = "sueca_site.settings"
    try:
        needs_data = arguments[0] not in NEED_NO_DATA and not {"-h", "--help"} & set(arguments)
        if needs_data:
            data_folder.prepare()
        # Django would hide a bad setting behind "Unknown command".
        import_module("sueca_site.settings")
        if needs_data and not settings.CLUSTER:
            _require_recent_sqlite()
        execute_from_command_line(["sueca", *arguments])
    except ImproperlyConfigured as error:
        sys.exit(f"sueca: {error}")


def _require_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < (3, 35):  # the first with RETURNING
        raise ImproperlyConfigured(
            f"this Python has SQLite {sqlite3.sqlite_version}, and Sueca needs 3.35 or newer; use a Python that has it."
        )
