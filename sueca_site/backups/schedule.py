"""The daily backup. A thread of `serve` makes it, so no card or other job waits for it.

The wall clock may be wrong, so the site also counts the minutes that it has run since its last daily backup.
"""

import logging
import threading
import time
from contextlib import suppress

from django.conf import settings
from django.db import connection
from django.utils import timezone
from filelock import FileLock

from sueca_site import files
from sueca_site.data_folder import DataError

from .actions import make
from .catalogue import Reason, stored

logger = logging.getLogger(__name__)

_FEWEST_MINUTES = 60  # so that a jumping clock cannot rotate good backups away
_MOST_MINUTES = 25 * 60  # for a clock that shows the same day at every start
_RETRY_SECONDS = 3600

failure = ""  # why the last try failed, for the host's page


def start() -> None:
    threading.Thread(target=_keep_backing_up, name="backups", daemon=True).start()


def count_a_minute() -> None:
    """Note that the site has run for one more minute, and make the daily backup if it is due."""
    counter, minutes = settings.BACKUPS_DIR / ".minutes", _FEWEST_MINUTES
    with suppress(FileNotFoundError, ValueError):
        minutes = int(counter.read_text()) + 1
    last = next((backup for backup in stored() if backup.reason == Reason.DAILY), None)
    if last is None or minutes >= (_MOST_MINUTES if last.day == timezone.now().date() else _FEWEST_MINUTES):
        logger.info("Backed up to %s", make(Reason.DAILY).folder)
        minutes = 0
    files.write(counter, str(minutes))


def _keep_backing_up() -> None:
    global failure
    # Of the web processes that share the folder, the first to take this lock does the work for as long as it lives.
    lock = FileLock(settings.BACKUPS_DIR / ".schedule.lock")
    while True:
        time.sleep(60)
        try:
            settings.BACKUPS_DIR.mkdir(mode=0o700, exist_ok=True)
            if not lock.is_locked:
                lock.acquire(poll_interval=60)
            try:
                count_a_minute()
                failure = ""
            finally:
                connection.close()
        except Exception as error:
            failure = str(error)
            logger.error("The daily backup failed: %s", error, exc_info=not isinstance(error, DataError | OSError))
            time.sleep(_RETRY_SECONDS)
