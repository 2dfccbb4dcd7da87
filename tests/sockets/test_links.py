"""Invites and seat passes, on the real server."""

import re
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed

from tests.clients import Visitor


@pytest.fixture
def host(server):
    return Visitor(server.url)


@pytest.fixture
def friend(server):
    return Visitor(server.url)


@pytest.fixture
def hosting(host):
    return host.play_friends()


def table_path(tab):
    return f"/t/{tab.view['table']['id']}/"


def test_the_address_bar_and_the_invite_are_the_same_link(server, host, hosting):
    assert re.fullmatch(r"/j/[a-z2-9]{16}", hosting.path)
    invite = host.get(table_path(hosting) + "invite/").json()
    assert invite["url"] == server.url + hosting.path
    assert invite["qr"].startswith("data:image/svg+xml")
    assert host.get(table_path(hosting)).path == hosting.path


@pytest.mark.parametrize("mangle", ["{}.", "{})", "{}/", "{}?fbclid=1", "{}%20"])
def test_a_link_survives_a_chat_app(friend, hosting, mangle):
    page = friend.get("/j/" + mangle.format(hosting.path[3:].upper()))
    assert (page.status, page.path) == (200, hosting.path)


def test_a_link_preview_shows_a_picture_and_lets_nobody_in(friend, hosting):
    page = friend.get(hosting.path)
    picture = re.search(r'property="og:image" content="(.+?)"', page.text)[1]
    assert friend.get(urlsplit(picture).path).status == 200
    assert "noindex" in page.headers["X-Robots-Tag"]
    assert "sessionid" not in friend.cookies
    assert friend.socket(f"/ws/table/{hosting.view['table']['id']}/").next("bye")["code"] == "not_invited"


def test_opening_the_link_twice_gives_one_seat_in_both_tabs(friend, hosting):
    first = friend.open_table(hosting.path).sit(1, "Rui")
    second = friend.open_table(hosting.path)
    assert second.view["you"]["seat"] == 1
    second.sit(2)
    view = first.until(lambda view: view["you"]["seat"] == 2)
    assert [bool(seat["player"]) for seat in view["seats"]] == [True, False, True, False]


def test_typing_someones_nickname_gives_nothing_of_theirs(friend, hosting):
    name = hosting.view["you"]["player"]["name"]
    tab = friend.open_table(hosting.path)
    assert tab.refusal("sit", seat=0, name=name) == "seat_taken"
    assert (tab.sit(1, name).view["you"]["host"], tab.view["you"]["seat"]) == (False, 1)


def test_a_replaced_link_works_only_for_the_members(server, host, friend, hosting):
    onlooker = Visitor(server.url)
    watching = onlooker.open_table(hosting.path)
    friend.open_table(hosting.path).sit(1, "Rui")
    assert friend.post(table_path(hosting) + "invite/").json()["code"] == "not_owner"
    new_path = urlsplit(host.post(table_path(hosting) + "invite/").json()["url"]).path
    assert new_path != hosting.path
    assert friend.get(hosting.path).path == new_path
    assert (onlooker.get(hosting.path).status, onlooker.get(table_path(hosting)).status) == (410, 403)
    with pytest.raises(ConnectionClosed):
        watching.next("bye")
    assert watching.connection.close_code == 4001


def test_an_unknown_or_closed_table_says_so_and_offers_a_way_on(host):
    alone = host.play_bots()
    alone.send("leave")
    assert alone.next("bye")["code"] == "closed"
    for path, status in (("/j/nosuchcode", 404), ("/t/nosuchtable/", 404), (alone.path, 410)):
        page = host.get(path)
        assert page.status == status
        assert 'action="/play/friends/"' in page.text


def test_a_visitor_sees_no_match_where_spectators_are_off(friend, hosting):
    hosting.send("configure", spectators=False)
    hosting.send("say", text="Between ourselves")
    hosting.send("start")
    hosting.until(lambda view: view["match"])
    tab = friend.open_table(hosting.path)
    tab.send("ping")
    tab.next("pong")
    assert (tab.view["match"], tab.view["you"]["watching"]) == (None, False)
    assert "ourselves" not in str(tab.messages)


def test_a_seat_is_carried_once_with_its_hand(server, host, friend):
    old = host.play_bots()
    hand = old.until(lambda view: view["you"]["legal"])["you"]["hand"]
    link = urlsplit(host.post(old.path + "carry/").json()["url"]).path
    assert Visitor(server.url).get(link).status == 200  # a preview does not use it up
    new = friend.open_table(friend.post(link).path)
    assert (new.view["you"]["hand"], new.view["you"]["host"]) == (hand, True)
    assert new.view["you"]["player"]["id"] != old.view["you"]["player"]["id"]
    assert Visitor(server.url).post(link).json()["code"] == "expired"
    assert host.get(old.path).status == 403


def test_chat_survives_a_reload_and_phrases_come_in_each_readers_language(friend, hosting):
    hosting.send("say", phrase="hello")
    assert hosting.next("chat")["lines"][0]["text"] == "Hello!"
    assert friend.open_table(hosting.path, "pt-pt").next("chat")["lines"][0]["text"] == "Olá!"


def test_a_hint_is_a_legal_card_with_a_reason(host):
    tab = host.play_bots()
    view = tab.until(lambda view: view["you"]["legal"])
    tab.send("hint", version=view["match"]["version"])
    hint = tab.next("hint")
    assert hint["card"] in view["you"]["legal"]
    assert hint["reason"].endswith(".")
