"""Extracts the texts marked for translation, and writes the catalogues in locale/. Run it as scripts/translations."""

import copy
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import polib

ROOT = Path(__file__).resolve().parent.parent
SOURCES = ("games", "lobby", "sueca_site", "templates", "static/js", "scripts")
DOMAINS = ("django", "djangojs")
LOCALES = {"pt_PT": "European Portuguese", "pt_BR": "Brazilian Portuguese"}


def po_path(locale: str, domain: str) -> Path:
    return ROOT / "locale" / locale / "LC_MESSAGES" / f"{domain}.po"


def key(entry: polib.POEntry) -> tuple[str, str, str]:
    return entry.msgctxt or "", entry.msgid, entry.msgid_plural


def extract(scratch: Path) -> dict[str, polib.POFile]:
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


def merge(marked: polib.POFile, locale: str, domain: str) -> polib.POFile:
    """The marked texts with the translations that they have today. A text that has changed starts empty."""
    path = po_path(locale, domain)
    known = {key(entry): entry for entry in polib.pofile(path)} if path.exists() else {}
    catalogue = polib.POFile(wrapwidth=0)
    catalogue.header = f"Sueca in {LOCALES[locale]}. These translations are model-written.\nSee docs/languages.md."
    catalogue.metadata = {
        "Project-Id-Version": "sueca",
        "Language": locale,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": "nplurals=2; plural=(n != 1);",  # "0 pontos" is what people say in both countries
    }
    for entry in map(copy.deepcopy, marked):
        if old := known.get(key(entry)):
            entry.msgstr, entry.msgstr_plural, entry.tcomment = old.msgstr, old.msgstr_plural, old.tcomment
            entry.flags += ["fuzzy"] if old.fuzzy else []
        catalogue.append(entry)
    return catalogue


def save(catalogue: polib.POFile, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    catalogue.save(str(path))
    catalogue.save_as_mofile(str(path.with_suffix(".mo")))


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch:
        marked = extract(Path(scratch))
    wanted = []
    for locale in LOCALES:
        for domain in DOMAINS:
            catalogue = merge(marked[domain], locale, domain)
            save(catalogue, po_path(locale, domain))
            wanted += [f"{locale} {domain}.po: {entry.msgid}" for entry in catalogue if not entry.translated()]
    print("\n".join(["Translate these, then run this again:", *wanted]) if wanted else "Everything is translated.")
    return 1 if wanted else 0


if __name__ == "__main__":
    sys.exit(main())
