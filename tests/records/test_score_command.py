import io
import json
import os
import random
import subprocess
import sys

import pytest

from games.management.commands.score import Command
from games.records import write_record
from tests.records.samples import DOCS, FIXTURES, MATCH, ONE_DEAL, changed, proved_record, random_secrets

HOSTILE_NAME = "\x1b[2J\x9b\u202eRui"


@pytest.fixture
def score(tmp_path):
    def run(*texts, as_json=False):
        files = [tmp_path / f"{number}\x1b.sueca" for number in range(len(texts))]
        for file, text in zip(files, texts, strict=True):
            if text is not None:
                file.write_text(text, encoding="utf-8")
        out, status = io.StringIO(), 0
        try:
            Command(stdout=out, stderr=out).handle(files=files, json=as_json)
        except SystemExit as stop:
            status = stop.code
        return status, out.getvalue()

    return run


def test_json_is_one_exact_line_and_is_the_documented_one(score):
    line = (
        '{"players": ["Ana", "Rui", "Eva", "Zé"], "deals": [{"points": [47, 73], "tricks": [3, 7], "scored": [0, 1]}], '
        '"score": [0, 1], "winner": null}\n'
    )
    assert score(ONE_DEAL, as_json=True) == (0, line)
    assert line in (DOCS / "records.md").read_text(encoding="utf-8")


def test_a_refused_file_takes_its_line_and_the_rest_are_still_scored(score):
    status, out = score(changed(MATCH, "QH 3H", "QH 8H"), None, MATCH, as_json=True)
    eight, absent, won = map(json.loads, out.splitlines())
    assert status == 1
    assert (list(eight), eight["line"]) == (["error", "line"], 15)
    assert absent == {"error": "The file cannot be read: No such file or directory.", "line": 1}
    assert (won["score"], won["winner"]) == ([3, 5], 1)


def test_the_sheet_is_the_documented_one(score):
    status, out = score(MATCH)
    assert status == 0
    assert out.partition("\n")[2].strip() in (DOCS / "records.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("seats", "words"),
    [
        ((1, 2, 3, 4), "proved for every seat"),
        ((1, 3), "proved for seats 1, 3"),
        ((2,), "proved for seat 2"),
        ((), "unproved: only the server gave a secret"),
    ],
)
def test_the_sheet_says_for_whom_a_deal_is_proved(score, seats, words):
    rng = random.Random(1)
    secrets = tuple(secret if place in (0, *seats) else None for place, secret in enumerate(random_secrets(rng)))
    assert f"  {words}\n" in score(write_record(proved_record(rng, secrets)))[1]


@pytest.mark.parametrize("as_json", [False, True])
def test_no_control_character_reaches_the_terminal(score, as_json):
    _, out = score(changed(ONE_DEAL, "Rui", HOSTILE_NAME), changed(ONE_DEAL, "carry", HOSTILE_NAME), as_json=as_json)
    assert out.count("Rui") == 2
    assert out.replace("\n", "").isprintable()


def test_the_real_command_needs_no_database_or_utf8_and_stops_reading_an_endless_file(tmp_path):
    environment = {**os.environ, "SUECA_DATA_DIR": str(tmp_path), "PYTHONIOENCODING": "ascii"}
    command = [sys.executable, DOCS.parents[1] / "manage.py", "score", FIXTURES / "match.sueca", "/dev/zero", "--json"]
    done = subprocess.run(command, env=environment, capture_output=True, timeout=60)
    match, endless = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, done.stderr) == (1, b"")
    assert match["players"][3] == "Zé"
    assert "256 KB" in endless["error"]
    assert not list(tmp_path.rglob("*.sqlite3"))
