"""The limits are as documented, refuse clearly, and leave room for a café."""

import json
import re
from datetime import timedelta

import pytest
from django.conf import settings
from django.test import Client
from django.utils import timezone

from games.models import Player, Usage
from games.players import limits
from games.players.limits import Limit
from lobby import retention
from lobby.moderation import leavers
from lobby.tables.recognition import OWNERS_AWAY
from tests.clients import play_until
from tests.hardening.wire import outcome_of
from tests.moderation.staff import guest_client, report_link
from tests.servers import ROOT
from tests.world import refused

MANUAL = (ROOT / "docs/reference/moderation.md").read_text()
PHONES, CAFE = 32, "198.51.100.32"
HERE = limits.address_key("127.0.0.1")


def in_words(name, value):
    if isinstance(value, tuple):
        return "{}, then {} a second".format(*value)
    return f"{value // 1024} KiB" if name.endswith("_BYTES") else str(value)


def test_the_manuals_table_of_limits_is_the_codes():
    documented = {name: allowed for allowed, name in re.findall(r"\| ([^|]+) \| [^|]+ \| `(\w+)`", MANUAL)}
    sizes = {name: value for name, value in vars(limits).items() if name.isupper() and isinstance(value, int | tuple)}
    counts = {limit.name: (limit.count, limit.period) for limit in Limit}
    counts["AXES_FAILURE_LIMIT"] = (settings.AXES_FAILURE_LIMIT, settings.AXES_COOLOFF_TIME)
    assert documented == {
        **{name: in_words(name, value) for name, value in sizes.items()},
        **{name: f"{count} in {period // timedelta(minutes=1)} min" for name, (count, period) in counts.items()},
    }


def test_the_manuals_periods_are_the_codes():
    periods = (OWNERS_AWAY, leavers.REMEMBERED, retention.ADDRESSES, retention.CLOSED_CASES, retention.DECISIONS)
    assert re.findall(r"(\d+) days", MANUAL) == [str(period.days) for period in periods]


def test_a_limit_is_counted_for_each_spender_and_starts_afresh_after_its_period(world):
    for _ in range(Limit.CHAT.count):
        limits.spend(Limit.CHAT, 1)
    with refused("too_fast"):
        limits.spend(Limit.CHAT, 1)
    limits.spend(Limit.CHAT, 2)
    limits.spend(Limit.HINTS, 1)
    world.skip_to(timezone.now() + Limit.CHAT.period)
    limits.spend(Limit.CHAT, 1)


@pytest.mark.parametrize(
    ("limit", "by_address", "path", "fields"),
    [
        (Limit.TABLES, False, "/play/bots/", {}),
        (Limit.TABLES, False, "/play/friends/", {}),
        (Limit.TABLES, False, "/play/public/", {}),
        (Limit.GUESTS, True, "/play/bots/", {}),
        (Limit.CODE_GUESSES, True, "/j/guess", {}),
        (Limit.CODE_GUESSES, True, "/carry/guess", {}),
        (Limit.CODE_GUESSES, True, "/pair/guess", {}),
        (Limit.SIGN_UPS, True, "/account/signup/", {"username": "Eva", "password": "seven of trumps"}),
        (Limit.SIGN_INS, True, "/account/login/", {"username": "Eva", "password": "guess"}),
        (Limit.SIGN_INS, True, "/admin/login/", {"username": "Eva", "password": "guess"}),
        (Limit.IMPORTS, False, "/replays/import/", {"text": "a record"}),
        (Limit.TOURNAMENTS, False, "/tournaments/", {"name": "Festa", "format": "groups", "venue": "hall"}),
        (Limit.CODE_GUESSES, True, "/desk/guess", {}),
        (Limit.CODE_GUESSES, True, "/entrant/guess", {}),
        (Limit.DOWNLOADS, False, "/account/download/", {}),
    ],
)
def test_a_page_says_so_when_its_limit_is_used_up(world, limit, by_address, path, fields):
    ana = world.player("Ana")
    key = f"{limit.label}:{HERE if by_address else ana.pk}"
    Usage.objects.create(key=key, spent=limit.count, resets_at=timezone.now() + limit.period)
    page = (Client() if by_address else guest_client(ana)).post(path, fields)
    assert (page.status_code, "too many" in page.text) == (429, True)


def test_chat_that_is_too_long_too_large_or_too_fast_is_refused(visitor):
    tab = visitor().play_friends()
    sizes = [limits.SOCKET_MESSAGE_BYTES, limits.CHAT_LENGTH + 1, *[limits.CHAT_LENGTH] * (Limit.CHAT.count + 1)]
    outcomes = [outcome_of(tab, json.dumps({"type": "say", "text": "x" * size})) for size in sizes]
    assert outcomes == ["malformed", "bad_text", *["ok"] * Limit.CHAT.count, "too_fast"]


def test_thirty_two_phones_behind_one_router_play_and_ride_out_its_reboots(visitor):
    phones, tables = [visitor(CAFE) for _ in range(PHONES)], []
    for first in range(0, PHONES, 4):
        host = phones[first].play_friends()
        tables.append([host, *(phones[first + seat].open_table(host.path).sit(seat) for seat in (1, 2, 3))])
        host.send("start")
    tabs = [tab for table in tables for tab in table]
    for table in tables:
        play_until(table, lambda view: view["match"] and view["match"]["deal"] and view["match"]["deal"]["tricks"])
    for _reboot in range(2):  # the old sockets linger, as they do when a router dies
        tabs += [
            phone.socket(f"/ws/table/{tab.view['table']['id']}/") for phone, tab in zip(phones, tabs, strict=False)
        ]

    assert {outcome_of(tab, '{"type": "say", "phrase": "hello"}') for tab in tabs[-PHONES:]} == {"ok"}
    assert not [message for tab in tabs for message in tab.messages if message.get("code") == "too_fast"]
    for tab in tabs:
        tab.close()


def test_thirty_two_clumsy_phones_at_one_address_use_at_most_half_of_any_limit(world):
    """Within one minute each mistypes a link and a password, signs up, out and in, and reports the same player."""
    pest, phone = world.player("Pest"), Client(REMOTE_ADDR=CAFE)
    table = world.matchmade_table(pest, None, None, None)
    for number in range(PHONES):
        phone.cookies.clear()
        account = {"username": f"Player {number}", "password": "seven of trumps"}
        statuses = [
            phone.get("/j/mistyped").status_code,
            phone.post("/play/friends/").status_code,
            phone.post("/account/signup/", account).status_code,
            phone.post("/account/logout/").status_code,
            phone.post("/account/login/", {**account, "password": "mistyped"}).status_code,
            phone.post("/account/login/", account).status_code,
            phone.post(report_link(player=pest.pk, table=table.id), {"reason": "spam"}).status_code,
        ]
        assert statuses == [404, 302, 302, 302, 200, 302, 302]
    assert Player.objects.filter(user__isnull=False).count() == PHONES
    allowed = {limit.label: limit.count for limit in Limit}
    assert max(usage.spent / allowed[usage.key.partition(":")[0]] for usage in Usage.objects.all()) <= 0.5
