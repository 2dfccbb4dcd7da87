"""Writing files so that a power cut leaves the old one or the new one, whole."""

import os
import sys
import tempfile
from pathlib import Path


def sync(path: Path) -> None:
    """Wait until a file, or a folder's list of files, is on the disk.

    Never call it on a database that this process has open: closing the file would drop SQLite's locks.
    """
    if sys.platform == "win32" and path.is_dir():
        return  # Windows cannot open a folder
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def rename(source: Path, target: Path) -> None:
    """Give a finished file, or a folder of files, its real name."""
    for path in (*(source.iterdir() if source.is_dir() else ()), source):
        sync(path)
    source.replace(target)
    sync(target.parent)


def write(path: Path, text: str) -> None:
    """Write a file atomically, so that only its owner can read it."""
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=path.parent, delete=False) as draft:
        draft.write(text)
    rename(Path(draft.name), path)
