"""A link survives the punctuation that a chat sticks to it."""

import pytest

from tests.hardening.routes import ROUTES, Site


def test_every_page_is_found_with_punctuation_stuck_on(world, settings):
    settings.MAIL_ENABLED = True
    site, faults = Site(world), []
    for name, route in ROUTES.items():
        path = site.filled(route)[0].partition("?")[0]
        if name.startswith("admin:") or route.get == "405":
            continue
        clean = site.ask("host", path)
        for stuck in (")", "!).", ",%E2%80%9D"):
            pasted = site.ask("host", path + stuck)
            if pasted.status_code != clean.status_code and pasted.get("Location") != path:
                faults.append(f"{path}{stuck}: {pasted.status_code}")
    assert not faults


@pytest.mark.parametrize(
    ("pasted", "meant"),
    [
        ("/learn.", "/learn/"),
        ("/replays/?since=2030-01-04).", "/replays/?since=2030-01-04"),
        ("/nowhere/)", None),
        ("/replays/nosuchreplay/", None),
        ("/%2Fexample.org/)", None),
        ("/%2Fexample.org/?a)", None),
    ],
)
def test_only_our_own_addresses_are_mended(world, client, pasted, meant):
    assert client.get(pasted).get("Location") == meant
