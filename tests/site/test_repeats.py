"""A form or command that is sent twice is done once."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from games.models import Match, Player, Receipt, Table
from games.players.identity import GUEST_KEY
from tests.clients import Visitor
from tests.servers import ROOT
from tests.world import sign_in_guest

SECRET = "s" * 32
RECORD = (ROOT / "tests/fixtures/records/match.sueca").read_bytes()


def send(path, fields=(), *, cookies=(), secret=SECRET, **headers):
    """From a browser that never heard an earlier answer."""
    client = Client(enforce_csrf_checks=True)
    client.cookies.load({"csrftoken": secret, **dict(cookies)})
    return client.post(path, {"csrfmiddlewaretoken": SECRET, **dict(fields)}, headers=headers)


@pytest.mark.parametrize(
    ("fields", "headers"), [({"once": "a"}, {}), ({}, {"Idempotency-Key": "a"}), ({}, {"Accept": "text/html"})]
)
def test_a_repeat_gets_the_first_answer_with_its_cookies(world, fields, headers):
    first, second = (send("/play/friends/", fields, **headers) for _ in range(2))

    assert (second.status_code, second["Location"]) == (302, first["Location"])
    assert second.cookies["sessionid"].OutputString() == first.cookies["sessionid"].OutputString()
    assert (Table.objects.count(), Player.objects.count()) == (1, 1)


def test_no_key_another_key_other_fields_or_a_later_day_make_a_new_request(world):
    for fields in ({}, {}, {"once": "a"}, {"once": "b"}, {"once": "a", "level": "master"}):
        send("/play/bots/", fields)
    world.wait(minutes=11)
    world.run("receipts")
    send("/play/bots/", {"once": "a"})

    assert Table.objects.count() == 6


def test_an_answer_goes_to_no_other_browser(world):
    send("/play/bots/", {"once": "a"})

    forged = send("/play/bots/", {"once": "a"}, secret="t" * 32)

    assert (forged.status_code, "sessionid" in forged.cookies) == (403, False)


def test_signing_up_twice_leaves_the_guest_signed_in_and_stores_no_password(world):
    guest = world.player("Ana")
    cookies = {"sessionid": sign_in_guest(Client(), guest).cookies["sessionid"].value}
    fields = {"once": "a", "username": "Ana", "password": "seven of trumps"}

    send("/account/signup/", fields, cookies=cookies)
    second = send("/account/signup/", fields, cookies=cookies)

    assert second.client.session["_auth_user_id"] == str(User.objects.get(player=guest).pk)
    assert GUEST_KEY not in second.client.session
    assert b"trumps" not in bytes(Receipt.objects.get().answer)


def test_a_file_is_known_by_its_contents(world):
    for record in (RECORD, RECORD, RECORD + b"\n"):
        assert send("/replays/import/", {"once": "a", "file": SimpleUploadedFile("a.sueca", record)}).status_code == 302

    assert Match.objects.count() == 2


def test_refusals_and_downloads_are_not_kept(world):
    cookies = {"sessionid": sign_in_guest(Client(), world.player("Ana")).cookies["sessionid"].value}

    assert send("/play/bots/", {"once": "a", "level": "wizard"}).status_code == 400
    assert send("/account/download/", {"once": "a"}, cookies=cookies).status_code == 200
    assert not Receipt.objects.exists()


def test_a_first_try_that_died_with_its_process_is_taken_over(world):
    send("/play/bots/", {"once": "a"})
    Receipt.objects.update(answer=None, taken_at=timezone.now() - timedelta(seconds=21))

    assert send("/play/bots/", {"once": "a"}).status_code == 302
    assert Receipt.objects.get().answer is not None


def test_repeats_that_race_make_one_table_and_one_guest(server):
    browsers = [Visitor(server.url, **{"Idempotency-Key": "race"}) for _ in range(4)]
    for browser in browsers:
        browser.keep_cookie("csrftoken", SECRET)

    with ThreadPoolExecutor(4) as pool:
        paths = set(pool.map(lambda browser: browser.post("/play/friends/").path, browsers))

    assert len(paths) == len({browser.cookies["sessionid"] for browser in browsers}) == 1


def test_a_command_with_a_key_is_answered_and_done_once_on_any_socket(server):
    host = Visitor(server.url)
    first = host.play_friends()
    second = host.open_table(first.path)

    for tab in (first, second):
        tab.send("swap", seat=0, other=1, once="swap")
        assert tab.next("done") == {"type": "done", "command": "swap", "once": "swap"}
        tab.send("say", text="Olá", once="say")
        tab.next("done")
    first.send("say", text="", once="empty")
    assert first.next("refused")["once"] == "empty"
    assert first.refusal("say", text="Olá", once="x" * 65) == "malformed"

    third = host.open_table(first.path)
    assert third.view["you"]["seat"] == 1
    assert [line["text"] for line in third.next("chat")["lines"]] == ["Olá"]
