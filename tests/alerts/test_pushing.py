"""From the outbox to a push service, and the devices that ask for it."""

import json
from datetime import UTC, datetime, timedelta

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from games.models import Player
from games.players import limits
from games.runtime import metrics
from lobby.matchmaking import avoiding
from lobby.matchmaking.alerts import PARTNER_WAITING
from lobby.models import Device, Push
from lobby.notifications import outbox, pushing, webpush
from lobby.tables.calls import CALL
from lobby.tables.turn_alerts import YOUR_TURN
from tests.alerts.service import encoded
from tests.world import sign_in_guest

PASSWORD = "seven of trumps"


def tell(player, name="Rui", kind=PARTNER_WAITING, minutes=15, **options):
    until = timezone.now() + timedelta(minutes=minutes)
    outbox.send(kind, [player.pk], "", {"name": name, "table": "t"}, path="/there", expires_at=until, **options)


def count(outcome):
    [samples] = [each.samples for each in metrics.PUSHES.collect()]
    return sum(each.value for each in samples if each.name.endswith("total") and each.labels["outcome"] == outcome)


def test_each_device_gets_it_in_its_own_language(world, pushes):
    ana = world.player("Ana")
    english, portuguese, before = pushes.phone(ana), pushes.phone(ana, "pt-pt"), count("sent")
    tell(ana, "<b>Zé</b>")
    pushes.send()
    assert english.messages == ["<b>Zé</b> is waiting to play as your partner."]
    assert portuguese.messages == ["<b>Zé</b> está à sua espera para jogarem em equipa."]
    assert english.received[0].payload["alert"]["url"] == "/there"
    assert english.received[0].headers["TTL"] == "900"
    assert (Push.objects.count(), count("sent") - before) == (0, 2)


def test_a_newer_alert_replaces_an_older_and_a_stale_one_is_dropped(world, pushes):
    ana = world.player("Ana")
    phone = pushes.phone(ana)
    tell(ana, "Rui")
    tell(ana, "Eva")
    pushes.send()
    tell(ana, "Zé")
    world.skip(minutes=15)
    pushes.send()
    assert phone.messages == ["Eva is waiting to play as your partner."]
    assert not Push.objects.exists()


@pytest.mark.parametrize("status", [429, 500, 503])
def test_a_busy_service_is_tried_again_later(world, pushes, status):
    ana = world.player("Ana")
    phone = pushes.phone(ana)
    phone.answers = [status, status]
    tell(ana)
    for seconds, requests in [(0, 1), (4, 1), (1, 2), (9, 2), (1, 3), (600, 3)]:
        world.skip(seconds=seconds)
        pushes.send()
        assert pushes.service.requests[phone.path] == requests
    assert len(phone.received) == 1


@pytest.mark.parametrize(("status", "kept"), [(404, False), (410, False), (403, True), (413, True), (307, True)])
def test_a_refusal_is_final_and_no_redirect_is_followed(world, pushes, status, kept):
    ana = world.player("Ana")
    phone = pushes.phone(ana)
    phone.answers = [status]
    tell(ana)
    pushes.send()
    assert (Device.objects.exists(), Push.objects.exists()) == (kept, False)
    assert pushes.service.requests == {phone.path: 1}


def test_a_push_whose_sender_was_killed_goes_again_with_the_same_id(world, pushes):
    ana = world.player("Ana")
    phone = pushes.phone(ana)
    tell(ana)
    [(_push, lost)] = pushing.take(pushes.service.url, 10)
    assert pushing.take(pushes.service.url, 10) == []
    world.skip_to(timezone.now() + pushing.LEASE)
    pushes.send()
    assert [each.payload["id"] for each in phone.received] == [json.loads(lost.payload)["id"]]


def test_night_is_by_each_readers_clock(world, pushes):
    world.skip_to(datetime(2030, 1, 4, 23, 30, tzinfo=UTC))
    ana = world.player("Ana")
    viseu, toronto = pushes.phone(ana, zone="Europe/Lisbon"), pushes.phone(ana, zone="America/Toronto")
    tell(ana, kind=CALL, minutes=600)
    tell(ana, kind=YOUR_TURN)
    pushes.send()
    assert [each.payload["silent_hours"] for each in toronto.received] == [[23, 8], None]
    assert viseu.messages == ["Your turn. The others are waiting."]
    world.skip_to(datetime(2030, 1, 5, 7, 59, tzinfo=UTC))
    pushes.send()
    assert len(viseu.received) == 1
    world.skip(minutes=1)
    pushes.send()
    assert len(viseu.received) == 2


@pytest.mark.parametrize(
    ("by_reader", "how", "told"), [(True, "mute", 0), (True, "block", 0), (False, "block", 0), (False, "mute", 1)]
)
def test_mutes_and_blocks_hold(world, by_reader, how, told):
    ana, rui = world.players(2)
    avoiding.set_avoidance(*((ana, rui) if by_reader else (rui, ana)), how, on=True)
    tell(ana, senders=[rui.pk])
    assert ana.notifications.count() == told


@pytest.mark.parametrize(
    ("endpoint", "service"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b-c", "google"),
        ("https://updates.push.services.mozilla.com/wpush/v2/abc", "mozilla"),
        ("https://web.push.apple.com/abc", "apple"),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2b", "microsoft"),
        ("http://fcm.googleapis.com/a", None),
        ("https://fcm.googleapis.com:8443/a", None),
        ("https://fcm.googleapis.com.example.org/a", None),
        ("https://fcm.googleapis.com@example.org/a", None),
        ("https://example.org\\@web.push.apple.com/a", None),
        ("https://example.org/.push.apple.com/a", None),
        ("https://fcm.googleapis.com/a\nHost: b", None),
        ("http://127.0.0.1:1/a", None),
    ],
)
def test_only_the_browsers_own_services_are_known(endpoint, service):
    assert webpush.service_of(endpoint) == service


def test_a_bad_subscription_is_refused(world, pushes):
    client, good = sign_in_guest(Client(), world.player("Ana")), pushes.service.phone("").fields
    wrong = [{"endpoint": "https://example.org/a"}, {"endpoint": good["endpoint"] + "a" * 1500}]
    wrong += [{"p256dh": encoded(b"\4" + bytes(64))}, {"p256dh": "é"}, {"auth": "abc"}]
    assert [client.post("/alerts/on/", good | each).status_code for each in wrong] == [400] * 5
    assert not Device.objects.exists()


def test_a_service_that_is_no_longer_known_gets_nothing(world, pushes, settings):
    ana = world.player("Ana")
    pushes.phone(ana)
    tell(ana)
    settings.TEST_PUSH_SERVICES = []
    pushes.send()
    assert (pushes.service.requests, Device.objects.count()) == ({}, 0)


def test_a_merge_keeps_a_device_and_signing_out_ends_only_that_one(world, pushes):
    account = world.player("Ana", User.objects.create_user("Ana", password=PASSWORD))
    laptop, phone = pushes.phone(account), pushes.phone(world.player("Guest"))
    phone.client.post("/account/login/", {"username": "Ana", "password": PASSWORD})
    tell(account, "Rui")
    pushes.send()
    tell(account, "Eva")
    phone.client.post("/account/logout/")
    pushes.send()
    assert (len(laptop.received), len(phone.received)) == (2, 1)


def test_a_new_password_ends_the_other_devices(world, pushes):
    account = world.player("Ana", User.objects.create_user("Ana", password=PASSWORD))
    pushes.phone(account)
    own = pushes.phone(account)
    new = {"old_password": PASSWORD, "new_password1": "ace of trumps", "new_password2": "ace of trumps"}
    assert own.client.post("/account/password/", new | {"new_password": "ace of trumps"}).status_code == 302
    assert [device.endpoint for device in Device.objects.all()] == [own.fields["endpoint"]]


def test_a_shared_phone_gets_only_its_latest_users_alerts(world, pushes):
    ana, rui = world.players(2)
    phone = pushes.phone(ana)
    tell(ana)
    sign_in_guest(Client(), rui).post("/alerts/on/", phone.fields)
    pushes.send()
    assert (phone.received, Device.objects.get().player) == ([], rui)


def test_the_download_tells_of_devices_and_deleting_ends_them(world, pushes):
    ana = world.player("Ana")
    phone = pushes.phone(ana, "pt-br", "America/Sao_Paulo")
    phone.client.post("/alerts/", {"switch": "partner", "on": "0"})
    data = json.loads(phone.client.post("/account/download/").getvalue())
    assert [(each["language"], each["zone"]) for each in data["devices"]] == [("pt-br", "America/Sao_Paulo")]
    assert data["alerts_turned_off"] == [{"switch": "partner", "subject": ""}]
    phone.client.post("/account/delete/", {"sure": "on"})
    assert (Player.objects.count(), Device.objects.count()) == (0, 0)


def test_a_player_keeps_only_their_latest_devices(world, pushes):
    ana = world.player("Ana")
    phones = [pushes.phone(ana) for _ in range(limits.DEVICES + 1)]
    assert {each.endpoint for each in ana.devices.all()} == {each.fields["endpoint"] for each in phones[1:]}
