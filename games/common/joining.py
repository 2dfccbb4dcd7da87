"""Joining scripts, and styles, as they are collected. Over HTTP/1.1, every six files cost a round trip.

A host has no Node, so no bundler can run here. This one knows only the plain imports and exports that our scripts use.
"""

import posixpath
import re
from collections import Counter
from pathlib import Path

from rjsmin import jsmin

# Each of these takes in the modules of that folder which it imports. Whoever imports one of those gets all of them.
JOINED = {
    "js/site.js": "js/lib",
    "js/board/board.js": "js/board",
    "js/table/main.js": "js/table",
    "js/family/main.js": "js/family",
}
# A page with no table imports these, and must not start one. So each is also served by itself.
ALSO_APART = {"js/table/memory.js", "js/table/proof.js"}

_IMPORT = re.compile(r'^import (?:\{([^}]*)\} from )?"(.+?)";', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async function|function|const|class) (\w+))", re.MULTILINE)
_VARIABLE = re.compile(r"^export let (\w+)", re.MULTILINE)
_IMPORT_LATER = re.compile(r'\bimport\("(.+?)"\)')
_STYLE_IMPORT = re.compile(r'^@import "(.+)";$', re.MULTILINE)


def as_served(folder: Path) -> dict[str, str]:
    """The scripts and styles that pages load, by path. Scripts lose comments and spacing: a third of their weight."""
    scripts, styles = (
        {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in folder.glob(f"{kind}/**/*.{kind}")}
        for kind in ("js", "css")
    )
    return {name: jsmin(text) for name, text in join_scripts(scripts).items()} | {
        name: _STYLE_IMPORT.sub(lambda found: styles[f"css/{found[1]}"], text) for name, text in styles.items()
    }


def join_scripts(sources: dict[str, str]) -> dict[str, str]:
    """By path. The modules that were taken in are left out, and every import names the file that has them."""
    parts = {entry: _in_order(entry, folder, sources, []) for entry, folder in JOINED.items()}
    home = {name: entry for entry, names in parts.items() for name in names}
    moved = {name: entry for name, entry in home.items() if name not in ALSO_APART}
    apart = {name: _pointing_home(text, name, name, moved) for name, text in sources.items() if name not in moved}
    return apart | {entry: _joined(entry, {name: sources[name] for name in parts[entry]}, home) for entry in parts}


def _in_order(name: str, folder: str, sources: dict[str, str], seen: list[str]) -> list[str]:
    """A module and what it imports from the folder, in the order in which a browser would run them."""
    seen.append(name)
    imported = (_resolve(name, path) for _names, path in _IMPORT.findall(sources[name]))
    wanted = (each for each in imported if posixpath.dirname(each) == folder and each not in seen)
    return [*(part for each in wanted for part in _in_order(each, folder, sources, seen)), name]


def _joined(entry: str, parts: dict[str, str], home: dict[str, str]) -> str:
    """Each module runs in a function of its own. Their exports share one scope, so no two may have the same name."""
    imports: dict[str, set[str]] = {}
    shared, bodies = [], []
    for name, source in parts.items():
        text = _pointing_home(source, name, entry, home)
        for names, path in _IMPORT.findall(text):
            if _resolve(entry, path) != entry:
                imports.setdefault(path, set()).update(filter(None, map(str.strip, names.split(","))))
            elif " as " in names:
                raise ValueError(f"{name} must not rename what it imports from its own folder.")
        constants = _EXPORT.findall(text)
        shared += constants + _VARIABLE.findall(text)
        text = _VARIABLE.sub(r"\1", _EXPORT.sub("", _IMPORT.sub("", text)))
        text = text.replace("import.meta.url", f'new URL("{_relative(entry, name)}", import.meta.url)')
        listed = ", ".join(constants)
        bodies.append(f"({{ {listed} }} = (() => {{\n{text}\nreturn {{ {listed} }}; }})());")
    uses = Counter(shared + [name.split()[-1] for names in imports.values() for name in names])
    if twice := [name for name, count in uses.items() if count > 1]:
        raise ValueError(f"Two modules that {entry} joins or imports have an export named {twice[0]}. Rename one.")
    head = [f'import {{ {", ".join(sorted(names))} }} from "{path}";' for path, names in imports.items()]
    return "\n".join([*head, *(f"export let {name};" for name in shared), *bodies])


def _pointing_home(text: str, written_at: str, served_at: str, home: dict[str, str]) -> str:
    """The text, with each import naming the file that its module is served in."""

    def moved(found: re.Match[str]) -> str:
        path = found.groups()[-1]
        module = _resolve(written_at, path)
        return found[0].replace(f'"{path}"', f'"{_relative(served_at, home.get(module, module))}"')

    return _IMPORT_LATER.sub(moved, _IMPORT.sub(moved, text))


def _resolve(importer: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), path))


def _relative(importer: str, name: str) -> str:
    return "./" + posixpath.relpath(name, posixpath.dirname(importer))
