"""Git's merge driver for .po and .mo files: merges them text by text instead of line by line. See docs/languages.md."""

import subprocess
import sys
from pathlib import Path

import polib

Key = tuple[str, str]


def read(file: str, compiled: bool) -> polib.POFile:
    if compiled and Path(file).stat().st_size:
        return polib.pofile(subprocess.check_output(["msgunfmt", file], encoding="utf-8"))
    return polib.pofile(file)


def by_text(catalogue: polib.POFile) -> dict[Key, polib.POEntry]:
    return {(entry.msgctxt or "", entry.msgid): entry for entry in catalogue}


def wording(entry: polib.POEntry | None) -> str | None:
    return None if entry is None else entry.msgstr or " / ".join(filter(None, entry.msgstr_plural.values()))


def merge(base: polib.POFile, ours: polib.POFile, theirs: polib.POFile) -> list[str]:
    """Takes their changes into ours. Returns the texts that both translated, differently."""
    before, merged, incoming = by_text(base), by_text(ours), by_text(theirs)
    disputed = []
    for key in sorted(before.keys() | incoming.keys()):
        old, our, their = (wording(side.get(key)) for side in (before, merged, incoming))
        if their in (old, our):
            continue
        if their is None:
            if our == old:
                del merged[key]
        elif our == old or not our:
            merged[key] = incoming[key]
        elif their:
            merged[key].tcomment = f"The other branch has: {their}"
            disputed.append(key[1])
    ours[:] = merged.values()
    return disputed


def main(base: str, ours: str, theirs: str, name: str) -> int:
    compiled = name.endswith(".mo")
    catalogue = read(ours, compiled)
    disputed = merge(read(base, compiled), catalogue, read(theirs, compiled))
    writer = ["msgfmt"] if compiled else ["msgcat", "--sort-output", "--no-wrap"]
    subprocess.run([*writer, "--output-file", ours, "-"], input=str(catalogue), encoding="utf-8", check=True)
    if compiled or not disputed:
        return 0
    print(f"{name}: both branches translate these. Ours stands, with theirs in a comment:", *disputed, sep="\n  ")
    return 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
