"""Alerts from end to end, in one process."""

from contextlib import closing

from tests.alerts.calling import assert_a_call_reaches_an_open_page_and_a_phone, call, two_members
from tests.alerts.service import PushService
from tests.clients import is_over, play_until
from tests.servers import Server, wait_for


def test_a_call_reaches_an_open_page_and_a_phone(tmp_path):
    with PushService() as service, Server(tmp_path, SUECA_TEST_PUSH_SERVICES=service.url) as server:
        assert_a_call_reaches_an_open_page_and_a_phone(service, server.url)


def test_a_dead_service_delays_nothing_and_a_kill_loses_no_alert(tmp_path):
    with (
        PushService() as dead,
        PushService() as alive,
        Server(tmp_path, SUECA_TEST_PUSH_SERVICES=f"{dead.url},{alive.url}") as server,
    ):
        dead.open.clear()
        tab, ana, _rui, phone = two_members(dead, server.url)
        with closing(tab):
            call(ana, tab)
            wait_for(lambda: dead.requests, "the push to be on its way")
            phone.answers.append(503)  # for that request, whose sender will be dead
            assert_a_call_reaches_an_open_page_and_a_phone(alive, server.url)
            with closing(ana.play_bots()) as match:
                play_until([match], is_over)
        server.kill()
        dead.open.set()
        server.start()
        assert phone.wait(seconds=120)["message"] == "Ana is at the table. Come and play!"
