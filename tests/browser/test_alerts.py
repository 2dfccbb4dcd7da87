"""Alerts in Chromium. It can subscribe only at its maker's service, so the test hands it each push from ours."""

import json

import pytest
from playwright.sync_api import expect

from tests.alerts.service import PushService, noon_zone
from tests.browser.checks import assert_accessible
from tests.browser.profiles import Profiles
from tests.browser.tables import eventually, host_table, join, press, seat
from tests.servers import Server

SUBSCRIBING = """
PushManager.prototype.subscribe = async ({applicationServerKey}) => {
  const {endpoint, ...keys} = await window.subscribe(applicationServerKey);
  return {endpoint, toJSON: () => ({keys})};
};
"""
SHOWN = "async () => (await self.registration.getNotifications()).map((each) => each.body)"
# No test can tap the system's own window, and without a real tap a worker may not open one.
TAP = """async (action) => {
  const [notification] = await self.registration.getNotifications();
  let done, opened = null;
  self.clients.openWindow = async (url) => { opened = url; };
  const event = new NotificationEvent("notificationclick", {notification, action});
  event.waitUntil = (promise) => { done = promise; };
  self.dispatchEvent(event);
  await done;
  return opened;
}"""


@pytest.fixture(scope="module")
def service():
    with PushService() as running:
        yield running


@pytest.fixture(scope="module")
def site(tmp_path_factory, service):
    with Server(tmp_path_factory.mktemp("alerts"), SUECA_TEST_PUSH_SERVICES=service.url) as running:
        yield running


@pytest.fixture
def profiles(browser, site):
    made = Profiles(browser, site.url)
    yield made
    made.close()
    assert made.errors == []


def test_a_call_shows_on_a_phone_once_and_its_taps_answer_and_lead_to_the_table(profiles, service, site):
    ana, rui, phones = (
        profiles.open(),
        profiles.open(permissions=["notifications"], timezone_id=noon_zone(), service_workers="allow"),
        [],
    )
    rui.context.add_init_script(SUBSCRIBING)
    rui.context.expose_function("subscribe", lambda key: phones.append(service.phone(key)) or phones[0].fields)
    join(rui, host_table(ana, "Ana"), "Rui", 1)
    assert phones == []
    with rui.expect_response("**/alerts/on/"):
        press(rui, "Alert me when the others play")
    rui.goto("/alerts/")
    expect(rui.get_by_text("Alerts are on here.")).to_be_visible()
    assert_accessible(rui)
    devtools, registered = rui.context.new_cdp_session(rui), []
    devtools.on("ServiceWorker.workerRegistrationUpdated", lambda event: registered.extend(event["registrations"]))
    devtools.send("ServiceWorker.enable")
    [worker] = rui.context.service_workers

    def deliver(payload):
        at = {"origin": site.url, "registrationId": eventually(rui, lambda: registered)[0]["registrationId"]}
        devtools.send("ServiceWorker.deliverPushMessage", {**at, "data": json.dumps(payload)})

    press(ana, "Call the others")
    pushed = phones[0].wait()
    for _retry in range(2):
        deliver(pushed)
        eventually(rui, lambda: worker.evaluate(SHOWN) == ["Ana is at the table. Come and play!"])
    assert worker.evaluate(TAP, pushed["alert"]["answers"][0]["url"]) is None
    expect(ana.locator("#call")).to_contain_text("On the way: Rui")
    deliver({**pushed, "id": "another"})
    eventually(rui, lambda: worker.evaluate(SHOWN))
    rui.goto(worker.evaluate(TAP, ""))
    expect(seat(rui, 1)).to_contain_text("Rui")


def test_on_a_lan_a_call_shows_on_an_open_home_page_and_offers_a_message(profiles):
    ana, rui = profiles.open(plain_http=True), profiles.open(plain_http=True)
    join(rui, host_table(ana, "Ana"), "Rui", 1)
    link = ana.url
    ana.goto("/learn/")
    rui.goto("/")
    expect(rui.locator("#going-back")).not_to_contain_text("There now")
    ana.goto(link)
    expect(rui.locator("#going-back")).to_contain_text("There now: Ana")
    expect(ana.get_by_role("button", name="Alert me when the others play")).to_be_hidden()
    press(ana, "Call the others")
    expect(ana.locator("#invite")).to_be_visible()
    expect(rui.locator(".alert")).to_contain_text("Ana is at the table.")
    assert_accessible(rui)
    press(rui, "Not now")
    expect(ana.locator("#call")).to_contain_text("Not now: Rui")
