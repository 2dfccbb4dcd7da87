"""Restoring a backup from the browser. The site starts again for it, so that nothing has the old database open."""

import os
import sys
import threading
from pathlib import Path

from django.conf import settings

from sueca_site import backups, data_folder
from sueca_site.data_folder import DataError

_TO_ANSWER_SECONDS = 1.5

serve_arguments: list[str] = []  # set by `serve`: those that start it again at the same address
failure = ""  # why the restore that this process began with was not done
just_restored = False  # until the host's page has said so


def restart_to_restore(folder: Path) -> None:
    """It needs no orderly stop, since the site loses nothing when it is killed."""
    up_to_the_command = sys.orig_argv[1 : len(sys.orig_argv) - len(sys.argv) + 1]
    command = [sys.executable, *up_to_the_command, "serve", *serve_arguments, "--restore", str(folder)]
    if sys.platform == "win32":  # which joins the arguments with spaces, as they are
        command = [f'"{each}"' for each in command]
    threading.Timer(_TO_ANSWER_SECONDS, os.execv, [sys.executable, command]).start()


def restore(folder: Path) -> None:
    """If it fails, the site starts with what it had."""
    global failure, just_restored
    try:
        backups.restore(folder)
    except DataError as error:
        failure = str(error)
    else:
        just_restored = True
        settings.SECRET_KEY = data_folder.secret_key_in(settings.DATA_DIR)
