"""A program written against a release's rules, records and bots still runs."""

import json

import pytest

from tests.servers import ROOT
from tests.site.exports import accepts_every_call, exports

RELEASES = sorted((ROOT / "tests/fixtures/releases").iterdir())


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_all_that_a_release_exported_is_there_and_takes_the_same_calls(release):
    promised, today = json.loads((release / "exports.json").read_text()), exports()
    assert sorted(promised.keys() - today.keys()) == []
    changed = {
        name: (old, today[name])
        for name, old in promised.items()
        if old is not None and (today[name] is None or not accepts_every_call(old, today[name]))
    }
    assert changed == {}


@pytest.mark.parametrize("new", ["a, b=, *, c=", "a=, b=, d=, *, c=", "a, b=, c=", "a, b=, *, d=, c=, **more"])
def test_a_signature_may_grow(new):
    assert accepts_every_call("a, b=, *, c=", new)


@pytest.mark.parametrize("new", ["a, b=", "a, b, *, c=", "a, d=, b=, *, c=", "a, *, b=, c=", "a, b=, *, c=, d"])
def test_a_signature_may_not_lose_move_or_demand_a_parameter(new):
    assert not accepts_every_call("a, b=, *, c=", new)
