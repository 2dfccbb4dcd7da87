"""Where the catalogues are, and what the source marks for them."""

import os
import shutil
import subprocess
import sys

import polib

from tests.servers import ROOT

SOURCES = ("games", "lobby", "sueca_site", "templates", "static/js", "scripts")
DOMAINS = ("django", "djangojs")
LOCALES = ("pt_PT", "pt_BR")


def po_path(locale, domain):
    return ROOT / "locale" / locale / "LC_MESSAGES" / f"{domain}.po"


def key(entry):
    return entry.msgctxt or "", entry.msgid, entry.msgid_plural or ""


def extract(scratch):
    """The marked texts by domain. makemessages writes beside the files that it reads, so it is given a copy."""
    for source in SOURCES:
        shutil.copytree(ROOT / source, scratch / source, ignore=shutil.ignore_patterns("__pycache__", "*.npz"))
    (scratch / "locale").mkdir()
    # With the project's settings, it would write to the real locale/.
    environment = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    for domain in DOMAINS:
        options = ["--domain", domain, "--locale", "en", "--add-location", "file", "--verbosity", "0"]
        subprocess.run(
            [sys.executable, "-m", "django", "makemessages", *options], cwd=scratch, env=environment, check=True
        )
    return {domain: polib.pofile(scratch / "locale/en/LC_MESSAGES" / f"{domain}.po") for domain in DOMAINS}
