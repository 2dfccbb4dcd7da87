"""Git merges two branches' catalogues without losing a translation."""

import shutil
import subprocess
import sys

import polib
import pytest

from tests.programs import require_program
from tests.servers import ROOT

DRIVER = f'"{sys.executable}" "{ROOT}/scripts/merge_catalogues.py" %O %A %B %P'


@pytest.fixture
def merge(tmp_path):
    [program] = require_program("Git")
    require_program("gettext")
    settings = ["user.name=Test", "user.email=test@example.org", "commit.gpgsign=0", f"merge.catalogue.driver={DRIVER}"]

    def git(*arguments, check=True):
        options = [word for setting in settings for word in ("-c", setting)]
        return subprocess.run([program, *options, *arguments], cwd=tmp_path, check=check).returncode

    def commit(texts):
        catalogue = polib.POFile()
        catalogue.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
        catalogue.extend(polib.POEntry(msgid=english, msgstr=text) for english, text in texts.items())
        catalogue.save(tmp_path / "django.po")
        subprocess.run(["msgfmt", "-o", "django.mo", "django.po"], cwd=tmp_path, check=True)
        git("add", ".")
        git("commit", "-m", "Translate")

    def merged(base, ours, theirs):
        git("init")
        shutil.copy(ROOT / ".gitattributes", tmp_path)
        commit(base)
        git("checkout", "-b", "theirs")
        commit(theirs)
        git("checkout", "-")
        commit(ours)
        status = git("merge", "--no-edit", "theirs", check=False)
        return status, polib.pofile(tmp_path / "django.po"), polib.mofile(str(tmp_path / "django.mo"))

    return merged


def test_what_either_branch_added_reworded_or_removed_is_kept(merge):
    status, *catalogues = merge(
        {"deal": "dada", "pair": "par", "seat": "lugar", "table": "mesa"},
        {"deal": "dada", "pair": "equipa", "seat": "lugar", "trick": "vaza"},
        {"deal": "mão", "pair": "par", "table": "mesa", "trump": "trunfo"},
    )
    wanted = {"deal": "mão", "pair": "equipa", "trick": "vaza", "trump": "trunfo"}
    assert status == 0
    assert [{entry.msgid: entry.msgstr for entry in catalogue} for catalogue in catalogues] == [wanted, wanted]


def test_two_translations_of_one_text_stop_the_merge_and_both_are_shown(merge):
    status, source, _compiled = merge({"seat": "lugar"}, {"pair": "equipa"}, {"pair": "dupla"})
    assert status == 1
    assert [(entry.msgstr, entry.tcomment) for entry in source] == [("equipa", "The other branch has: dupla")]
