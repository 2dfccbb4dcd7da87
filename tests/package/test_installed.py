"""The package, installed in a clean environment and run far from the checkout. It downloads its requirements."""

import json
import os
import re
import subprocess
import sys

import pytest

from tests.clients import Visitor, is_over, play_until
from tests.servers import ROOT, Server

RECORD = ROOT / "tests" / "fixtures" / "releases" / "1.0" / "match.sueca"
CONSTRAINTS = os.environ.get("SUECA_TEST_CONSTRAINTS", ROOT / "requirements.txt")
POSITION = "2\n9 AD 7D 3C 4C 6C KH 2H JS 5S\n3\n2D\n0 AS 2S X X\nS\n1 0 AC 2C KC 5C\n15 0\n"

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clean")
    subprocess.run([os.environ.get("SUECA_TEST_PYTHON", sys.executable), "-m", "venv", folder], check=True)
    return folder / "bin"


@pytest.fixture(scope="module", params=["wheel", "git"])
def sueca(request, environment, tmp_path_factory):
    source = f"git+{ROOT.as_uri()}"
    if request.param == "wheel":
        built = tmp_path_factory.mktemp("dist")
        subprocess.run([sys.executable, "-m", "build", "--outdir", built, ROOT], check=True)
        source = next(built.glob("*.whl"))
    pip = [environment / "python", "-m", "pip", "--quiet"]
    subprocess.run([*pip, "install", "--constraint", CONSTRAINTS, source], check=True)
    with Server(tmp_path_factory.mktemp("elsewhere"), command=[environment / "sueca"]) as server:
        yield server
    subprocess.run([*pip, "uninstall", "--yes", "sueca"], check=True)


def test_it_serves_pages_static_files_translations_and_a_match_against_trained_bots(sueca):
    visitor = Visitor(sueca.url, **{"Accept-Language": "pt-PT"})
    home = visitor.get("/").text
    assert "Jogar" in home
    assert {visitor.get(path).status for path in re.findall(r'(?:src|href)="(/static/[^"#]+)', home)} == {200}
    assert visitor.get("/puzzles/today/").status == 200
    play_until([visitor.play_bots("club")], is_over)
    assert not re.search("WARNING|ERROR", sueca.log)  # a bot without its weights would say so


def test_its_other_commands_work(sueca):
    answer = sueca.manage("bot", "--level", "master", input=POSITION)
    assert (answer.stdout.strip() in ("JS", "5S"), answer.stderr) == (True, "")
    assert json.loads(sueca.manage("score", RECORD, "--json").stdout)["winner"] in (0, 1)
    assert sueca.manage("arena", "club", "beginner", "--deals", "4", "--seed", "1").returncode == 0
    assert "created" in sueca.manage("createsuperuser", "--noinput", "--username", "admin", "--email", "").stdout
