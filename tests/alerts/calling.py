"""A call from one member to another, on any real site."""

from contextlib import closing

from tests.clients import Visitor


def two_members(service, url, other_url=None):
    """Ana's tab at her table, Ana, Rui who sat there and has left, and Rui's phone."""
    ana, rui = Visitor(url), Visitor(other_url or url)
    tab = ana.play_friends()
    tab.send("rename", name="Ana")
    with closing(rui.open_table(tab.path)) as visit:
        visit.sit(1, "Rui")
    tab.until(lambda view: view["seats"][1]["offline_ms"] is not None)
    return tab, ana, rui, service.subscribe(rui)


def call(ana, tab):
    assert ana.post(f"/t/{tab.view['table']['id']}/call/").status == 200


def assert_a_call_reaches_an_open_page_and_a_phone(service, url, other_url=None):
    tab, ana, rui, phone = two_members(service, url, other_url)
    with closing(tab), closing(rui.socket("/ws/home/")) as home:
        home.next("changed")
        call(ana, tab)
        shown, pushed = home.next("notice"), phone.wait()
        assert shown["message"] == pushed["message"] == "Ana is at the table. Come and play!"
        assert shown["alert"] == pushed["alert"]
        assert rui.post(pushed["alert"]["answers"][0]["url"]).json()["call"]["coming"] == ["Rui"]
