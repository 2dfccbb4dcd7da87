"""What has gone wrong with the database, for the log and for players."""

import errno

from django.db import InterfaceError, OperationalError
from django.utils.translation import gettext_lazy as _

from .refusals import RefusedError

# Errors that mean the database is unavailable. Any other error affects only one row or job.
OUTAGES = (OperationalError, InterfaceError)

_SQLITE_DISK_FULL = ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE")
_POSTGRESQL_DISK_FULL = "53100"


def disk_is_full(error: BaseException | None) -> bool:
    """Searches the chain of causes: Django wraps the driver's error, and a failed rollback may wrap that."""
    while error is not None:
        if (
            getattr(error, "sqlite_errorname", None) in _SQLITE_DISK_FULL
            or getattr(error, "sqlstate", None) == _POSTGRESQL_DISK_FULL
            or getattr(error, "errno", None) == errno.ENOSPC
        ):
            return True
        error = error.__cause__ or error.__context__
    return False


def cause_of(error: BaseException) -> str:
    """A short cause for the log. It is never the error's message, which may quote a hand."""
    return "the disk is full" if disk_is_full(error) else type(error).__name__


def unavailable(error: BaseException | None = None) -> RefusedError:
    if disk_is_full(error):
        text = _("The site's disk is full, so nothing new can be saved. Nothing is lost. Tell whoever runs the site.")
    else:
        text = _("The site is having trouble. Please try again.")
    return RefusedError("unavailable", text, status=503)
