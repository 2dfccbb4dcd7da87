import codecs
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from games.records import MAX_RECORD_BYTES, RecordError, read_record
from games.records.errors import printable
from games.records.sheet import json_line, score_data, score_sheet


class Command(BaseCommand):
    help = "Check match records against the rules and their proofs, and score them. Exits 1 if any is refused."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="a match record (.sueca)")
        parser.add_argument("--json", action="store_true", help="print one line of JSON for each file")

    def handle(self, *args: Any, files: list[Path], json: bool, **options: Any) -> None:
        self.as_json = json
        self.encoding = codecs.lookup(getattr(self.stdout, "encoding", None) or "utf-8").name
        accepted = [self._score(path) for path in files]
        if not all(accepted):
            raise SystemExit(1)

    def _score(self, path: Path) -> bool:
        try:
            with path.open("rb") as file:
                record = read_record(file.read(MAX_RECORD_BYTES + 1))
        except OSError as error:
            self._refuse(path, f"The file cannot be read: {error.strerror}.", 1)
            return False
        except RecordError as error:
            self._refuse(path, str(error), error.line)
            return False
        if self.as_json:
            self._write_json(score_data(record))
        else:
            sheet = f"{printable(str(path))}\n{score_sheet(record)}\n\n"
            self.stdout.write(sheet.encode(self.encoding, errors="replace").decode(self.encoding))
        return True

    def _refuse(self, path: Path, message: str, line: int) -> None:
        if self.as_json:
            self._write_json({"error": message, "line": line})
        else:
            self.stderr.write(f"{printable(str(path))}: {message}")

    def _write_json(self, data: dict[str, object]) -> None:
        self.stdout.write(json_line(data, ascii_only=self.encoding != "utf-8"))
