"""The backups that the site keeps: their names, their order and their rotation.

They are ordered by a serial number. The date in a name is only a label, since the clock may have been wrong.
"""

import re
import shutil
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from pathlib import Path

from django.conf import settings
from django.utils import timezone

DAILY_KEPT = 14  # the privacy page says so too
OTHERS_KEPT = 3  # for each other reason


class Reason(StrEnum):
    DAILY = "daily"
    UPGRADE = "before-upgrade"
    RESTORE = "before-restore"
    REQUEST = "on-request"
    BROUGHT = "from-a-file"


_NAME = re.compile(rf"(\d{{4,}})-(\d{{4}}-\d\d-\d\d)-({'|'.join(Reason)})(?:-(\d+))?")


@dataclass(frozen=True, slots=True)
class Backup:
    number: int
    day: date
    reason: Reason
    schema: int | None = None  # before an upgrade: how many migrations the database had

    @property
    def name(self) -> str:
        return f"{self.number:04}-{self.day}-{self.reason}" + (f"-{self.schema}" if self.schema else "")

    @property
    def folder(self) -> Path:
        return Path(settings.BACKUPS_DIR) / self.name


def stored() -> list[Backup]:
    """Newest first. A folder with a name of any other form is the host's own, and is left alone."""
    found = filter(None, (named(path.name) for path in settings.BACKUPS_DIR.glob("*")))
    return sorted(found, key=lambda backup: -backup.number)


def named(folder_name: str) -> Backup | None:
    if not (name := _NAME.fullmatch(folder_name)):
        return None
    return Backup(int(name[1]), date.fromisoformat(name[2]), Reason(name[3]), int(name[4]) if name[4] else None)


def next_backup(reason: Reason, schema: int | None = None) -> Backup:
    number = max((backup.number for backup in stored()), default=0) + 1
    return Backup(number, timezone.now().date(), reason, schema)


def rotate() -> None:
    """Delete the backups that newer ones have replaced."""
    kept: dict[Reason, list[Backup]] = {reason: [] for reason in Reason}
    for backup in stored():
        newer = kept[backup.reason]
        if (
            len(kept[Reason.DAILY]) == DAILY_KEPT
            or (backup.reason != Reason.DAILY and len(newer) == OTHERS_KEPT)
            # A migration that fails at every restart must not push out the backup from before its first try.
            or (backup.schema and any(other.schema == backup.schema for other in newer))
        ):
            shutil.rmtree(backup.folder)
        else:
            newer.append(backup)
