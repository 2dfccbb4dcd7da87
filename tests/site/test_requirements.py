"""requirements.txt is written from pyproject.toml by scripts/pin, and the two may not drift apart."""

import tomllib
from importlib.metadata import requires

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
    waiting, found = [Requirement(text) for text in requirements], set()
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
