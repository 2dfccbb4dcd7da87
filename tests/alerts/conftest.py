import pytest
from django.test import Client

from lobby.notifications import pushing, webpush
from tests.alerts.service import PushService
from tests.world import sign_in_guest


class Pushes:
    """Subscribing and sending in-process, to a real service on loopback."""

    def __init__(self, service):
        self.service = service

    def phone(self, player, language="en", zone="UTC"):
        client = Client(headers={"Accept-Language": language})
        client.force_login(player.user, "django.contrib.auth.backends.ModelBackend") if player.user else sign_in_guest(
            client, player
        )
        client.cookies["zone"] = zone
        phone = self.service.phone(client.post("/alerts/key/").json()["key"])
        assert client.post("/alerts/on/", phone.fields).status_code == 200
        phone.client = client
        return phone

    def send(self):
        taken = pushing.take(self.service.url, 100)
        pushing.record([(push, webpush.send(push.device, message, webpush.site_key())) for push, message in taken])


@pytest.fixture
def pushes(world, settings):
    with PushService() as service:
        settings.TEST_PUSH_SERVICES = [service.url]
        yield Pushes(service)
