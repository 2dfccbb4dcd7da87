"""A backup as one zip file, to take to another computer and bring back."""

import shutil
import tempfile
from dataclasses import replace
from datetime import date
from pathlib import Path, PureWindowsPath
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings

from sueca_site import files
from sueca_site.data_folder import DATABASE_FILE, SECRET_KEY_FILE, DataError

from . import actions, catalogue
from .catalogue import Backup, Reason

LARGEST_BYTES = 4 * 1024**3

_WANTED = (DATABASE_FILE, f"{DATABASE_FILE}-wal", SECRET_KEY_FILE)


def zipped(backup: Backup) -> IO[bytes]:
    """A temporary file, which goes when it is closed."""
    file = tempfile.TemporaryFile(dir=settings.BACKUPS_DIR)  # noqa: SIM115
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
        for path in backup.folder.iterdir():
            archive.write(path, f"{backup.name}/{path.name}")
    file.seek(0)
    return file


def add(file: Path) -> Backup:
    """Check an embedded site's zipped backup, and keep it with the others."""
    with (
        actions.one_at_a_time(),
        tempfile.TemporaryDirectory(prefix=actions.DRAFT, dir=settings.BACKUPS_DIR) as scratch,
    ):
        draft = Path(scratch) / "backup"
        draft.mkdir(mode=0o700)
        try:
            day = _unzip(file, draft)
        except (DataError, OSError):
            raise
        except Exception as error:  # each way of compressing has errors of its own
            raise DataError(f"the file is not a whole zip file ({error}).") from None
        actions.check(draft)
        backup = catalogue.next_backup(Reason.BROUGHT)
        backup = replace(backup, day=day or backup.day)
        files.rename(draft, backup.folder)
    return backup


def _unzip(file: Path, folder: Path) -> date | None:
    """Returns the day on which the backup was made, if its folder still has its name."""
    with ZipFile(file) as archive:
        # By name alone, since it may have been zipped again inside another folder, with either kind of slash.
        members = [(PureWindowsPath(each.filename).name, each) for each in archive.infolist()]
        members = [(name, each) for name, each in members if name in _WANTED]
        if DATABASE_FILE not in dict(members):
            raise DataError(f"the zip file holds no {DATABASE_FILE}.")
        if len(members) != len(dict(members)):
            raise DataError("the zip file holds more than one backup.")
        if sum(each.file_size for _name, each in members) > min(LARGEST_BYTES, shutil.disk_usage(folder).free // 2):
            raise DataError("the backup is over 4 GB, or too large for this disk.")
        for name, member in members:
            with archive.open(member) as source, (folder / name).open("wb") as target:
                shutil.copyfileobj(source, target)
    made = catalogue.named(PureWindowsPath(dict(members)[DATABASE_FILE].filename).parent.name)
    return made.day if made else None
