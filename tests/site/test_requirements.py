"""requirements.txt is written from pyproject.toml by scripts/pin, and the two may not drift apart."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions, requires

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.servers import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())


def pins_in(name):
    lines = [Requirement(line) for line in (ROOT / name).read_text().splitlines() if not line.startswith("#")]
    applying = [pin for pin in lines if not pin.marker or pin.marker.evaluate()]
    return {canonicalize_name(pin.name): str(pin.specifier).removeprefix("==") for pin in applying}


def needed_for(requirements):
    """Each requirement, and all that the installed version needs in turn."""
    waiting = [each for each in map(Requirement, requirements) if not each.marker or each.marker.evaluate()]
    found = set()
    while waiting:
        if (requirement := waiting.pop()) not in found:
            found.add(requirement)
            for need in map(Requirement, requires(requirement.name) or []):
                if not need.marker or any(
                    need.marker.evaluate({"extra": extra}) for extra in ("", *requirement.extras)
                ):
                    waiting.append(need)
    return found


@pytest.mark.parametrize(
    ("file", "declared"),
    [
        ("requirements.txt", PROJECT["project"]["dependencies"]),
        ("requirements-dev.txt", PROJECT["dependency-groups"]["dev"]),
    ],
)
def test_the_pins_are_exactly_what_the_project_declares(file, declared):
    pins, needed = pins_in(file), needed_for(declared)
    assert set(pins) == {canonicalize_name(requirement.name) for requirement in needed}
    assert all(pins[canonicalize_name(requirement.name)] in requirement.specifier for requirement in needed)


def imported_by(folders):
    """The top-level modules, less Python's and ours. Imports for the type checker, or for Windows, do not count."""
    files = [file for folder in folders for file in (ROOT / folder).rglob("*.py")]
    waiting, found = [ast.parse(file.read_bytes()) for file in files], set()
    while waiting:
        match node := waiting.pop():
            case ast.Import(names=names):
                found.update(alias.name.partition(".")[0] for alias in names)
            case ast.ImportFrom(module=module, level=0):
                found.add(module.partition(".")[0])
            case ast.If(
                test=ast.Name(id="TYPE_CHECKING") | ast.Compare(left=ast.Attribute(attr="platform")), orelse=otherwise
            ):
                waiting += otherwise
            case _:
                waiting += ast.iter_child_nodes(node)
    ours = {path.parent.name for path in ROOT.glob("*/*.py")}
    return found - ours - sys.stdlib_module_names


@pytest.mark.parametrize(
    ("folders", "declared"),
    [
        (["games", "lobby", "sueca_site"], PROJECT["project"]["dependencies"]),
        (["tests"], PROJECT["project"]["dependencies"] + PROJECT["dependency-groups"]["dev"]),
    ],
)
def test_every_library_that_is_imported_is_declared(folders, declared):
    names = {canonicalize_name(Requirement(text).name) for text in declared}
    provided = {
        module for module, sources in packages_distributions().items() if names & set(map(canonicalize_name, sources))
    }
    imported = imported_by(folders)
    assert "django" in imported
    assert imported - provided == set()


def test_every_library_has_a_lowest_version():
    assert [text for text in PROJECT["project"]["dependencies"] if ">=" not in text] == []
