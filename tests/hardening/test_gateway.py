"""Who a connection is believed to be, and what every answer carries."""

import asyncio
from ipaddress import ip_network

import pytest
from websockets.exceptions import ConnectionClosed

from games.players import limits
from sueca_site.server.gateway import gateway
from tests.hardening.wire import status_of_handshake

PASSWORD = "seven of trumps"


def passed_on(client, kind="http", **headers):
    """The scope that the application is given, or None if the gateway answered by itself."""
    seen = []

    async def application(scope, receive, send):
        seen.append(scope)

    async def nothing(*_):
        return None

    scope = {
        "type": kind,
        "path": "/ws/",
        "query_string": b"",
        "client": (client, 1),
        "headers": [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()],
    }
    step = gateway(application)(scope, nothing, nothing)
    asyncio.run(step)
    return seen[0] if seen else None


@pytest.mark.parametrize(
    ("peer", "forwarded_for", "believed"),
    [
        ("203.0.113.9", "198.51.100.1", "203.0.113.9"),
        ("10.0.0.1", "198.51.100.1", "198.51.100.1"),
        ("::ffff:10.0.0.1", "198.51.100.1", "198.51.100.1"),
        ("10.0.0.1", "192.0.2.66, 198.51.100.1, 10.0.0.2", "198.51.100.1"),
        ("10.0.0.1", "", "10.0.0.1"),
    ],
)
def test_forwarded_headers_count_only_as_far_as_a_configured_proxy_wrote_them(settings, peer, forwarded_for, believed):
    settings.TRUSTED_PROXIES = [ip_network("10.0.0.0/8")]
    scope = passed_on(peer, x_forwarded_for=forwarded_for, x_forwarded_proto="https")
    assert (scope["client"][0], scope.get("scheme") == "https") == (believed, peer != "203.0.113.9")


def test_a_flood_of_sockets_from_one_address_is_refused_before_any_work(monkeypatch):
    monkeypatch.setattr(limits, "NEW_SOCKETS_PER_ADDRESS", (5, 0))
    ours = {"kind": "websocket", "host": "sueca.test", "origin": "http://sueca.test"}
    let_in = [bool(passed_on(f"2001:db8::{n}", cookie=f"sessionid={n}", **ours)) for n in range(7)]
    assert let_in == [True] * 5 + [False] * 2
    assert passed_on("2001:db8:1::1", **ours)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 101),
        ({"Host": "192.168.1.20:8000", "Origin": "http://192.168.1.20:8000"}, 101),
        ({"Host": "sueca.test", "Origin": "https://sueca.test", "X-Forwarded-Proto": "https"}, 101),
        ({"Host": "sueca.test", "Origin": "http://sueca.test", "X-Forwarded-Proto": "https"}, 403),
        ({"Host": "sueca.test", "Origin": "http://sueca.test:81"}, 403),
        ({"Host": "sueca.test", "Origin": "http://sueca.test.example"}, 403),
        ({"Host": "sueca.test:99999", "Origin": "http://sueca.test"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": None}, 403),
    ],
)
def test_a_socket_opens_only_from_our_own_origin(visitor, headers, status):
    browser = visitor()
    browser.headers |= headers
    assert status_of_handshake(browser, "/ws/lobby/1/") == status


def test_an_unknown_socket_or_a_nul_in_an_address_is_refused_without_an_error(visitor):
    browser = visitor()
    assert {status_of_handshake(browser, path) for path in ("/ws/none/", "/", "/ws/table/a%00/")} == {403}
    assert {browser.get(path).status for path in ("/j/a%00", "/replays/?player=%00")} == {400}


def test_pages_forbid_inline_script_and_an_invite_stays_out_of_referrers_and_search_engines(visitor):
    browser = visitor()
    invite = browser.post("/play/friends/")
    assert "noindex" in invite.headers["X-Robots-Tag"]
    for page in (invite, *map(browser.get, ("/", "/admin/", "/no-such-page"))):
        assert page.headers["Referrer-Policy"] == "same-origin"
        assert "default-src 'self'" in page.headers["Content-Security-Policy"]
        assert "unsafe" not in page.headers["Content-Security-Policy"]


def test_signing_out_ends_a_sockets_rights_even_with_the_old_cookie(visitor):
    browser, thief = visitor(), visitor()
    browser.post("/account/signup/", username="Leaves Early", password=PASSWORD)
    tab = browser.play_friends()
    thief.headers["Cookie"] = f"sessionid={browser.cookies['sessionid']}"
    browser.post("/account/logout/")
    with pytest.raises(ConnectionClosed, match="received 4001"):
        tab.next("nothing")
    assert thief.socket(f"/ws/table/{tab.view['table']['id']}/").next("bye")["code"] == "not_invited"
