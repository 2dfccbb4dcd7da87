"""Backups in both modes: list them, make one, check one, restore one. Every failure is a `DataError`.

A backup is a folder with the database and the secret key. Whatever else must survive belongs in the database.
"""

from .actions import check, from_newer_release, make, make_in, restore
from .catalogue import Backup, Reason, stored

__all__ = ["Backup", "Reason", "check", "from_newer_release", "make", "make_in", "restore", "stored"]
