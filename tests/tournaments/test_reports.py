"""Pairs report and confirm their results: by their own links, from a table's QR code, and from the score pad."""

import pytest
from django.test import Client

from games.models import Player
from lobby.accounts.exporting import data_of
from lobby.tournaments import access
from tests.pages import words
from tests.tournaments.desk import Desk

pytestmark = pytest.mark.django_db

JSON = {"Accept": "application/json"}


@pytest.fixture
def desk():
    return Desk.create(pairs=4, pairs_report="on").draw()


def send(desk, path, *figures, client=None, **fields):
    """For P1 against P4."""
    fields |= {"key": desk.between(1, 4).key, **desk.boxes(1, 4, *figures)}
    return words((client or Client()).post(path, fields, follow=True))


def by_link(desk, entry, *figures):
    return send(desk, desk.link_of(entry), *figures)


def by_code(desk, entry, *figures, client=None):
    return send(desk, f"{desk.home}table/1/{access.table_code(desk.row, 1)}/", *figures, entry=entry, client=client)


def test_a_result_counts_once_both_pairs_give_it_from_their_own_links(desk):
    assert "should add up to 480" in by_link(desk, 1, 300, 100)
    assert "Sent. It counts once the other pair confirms" in by_link(desk, 1, 300, "")
    by_link(desk, 1, 300, 180)  # in another browser
    assert "no longer part" in by_link(desk, 2, 300, 180)
    assert desk.state.results == {}
    assert "Sent by P1 P1 300 P4 180 That is right" in words(Client().get(desk.link_of(4)))
    assert "The result is in." in by_link(desk, 4, 300, 180)
    assert "already has a result" in by_link(desk, 4, 100, 380)
    assert desk.between(1, 4).result.scores == (300, 180)
    assert "Reported by both pairs Undo P1 300–180 P4" in words(desk.get("log/"))
    assert "Sent by" not in words(desk.undo_last().get())


def test_a_report_from_the_tables_code_waits_for_the_opponents_link_or_the_desk(desk):
    assert Client().get(f"{desk.home}table/2/{access.table_code(desk.row, 1)}/").status_code == 404
    assert "from their own link, or the desk" in by_code(desk, 1, 300, 180)
    by_code(desk, 4, 300, 180)
    by_link(desk, 1, 300, 180)  # so the winners cannot speak for the losers
    assert desk.state.results == {}
    by_link(desk, 4, 300, 180)
    assert desk.undo_last().state.results == {}

    by_code(desk, 1, 250, 230)
    theirs = Client()
    theirs.post(desk.link_of(4))
    assert "This result is in." in by_code(desk, "", 250, 230, client=theirs)
    desk.set_rules(pairs_report=False)
    assert "results are given to the desk" in by_code(desk, 1, 1, 479)


def test_a_disagreement_goes_to_the_desk_which_takes_only_what_it_was_shown(desk):
    by_link(desk, 1, 300, 180)
    by_code(desk, 1, 0, 480)
    assert "different results" in by_link(desk, 4, 180, 300)
    page = desk.get()
    assert "They differ P1 300–180 P4 Sent by P1 Accept P1 180–300 P4 Sent by P4 Accept" in words(page)
    shown = page.context["reported"][0]["lines"]
    by_link(desk, 4, 80, 400)
    assert desk.post("", "accept", report=shown[1]["id"]).status_code == 400
    assert desk.do("", "accept", report=shown[0]["id"]).between(1, 4).result.scores == (300, 180)


def test_the_score_pad_may_report_late_and_twice(desk):
    def pad(entry, ours, theirs):
        fields = {"key": listed[entry]["key"], "ours": ours, "theirs": theirs}
        answer = Client().post(listed[entry]["url"], fields, headers=JSON)
        return answer.json().get("outcome") or answer.json()["code"]

    phones = {entry: Client() for entry in (1, 4)}
    for entry, phone in phones.items():
        phone.post(desk.link_of(entry), headers=JSON)
    listed = {entry: phone.get("/pad/places/").json()["places"][0]["encounter"] for entry, phone in phones.items()}
    assert (listed[4]["pairs"], listed[4]["rules"]["deals"]) == (["P4", "P1"], 4)
    sent = [(4, 1, 2), (4, 280, 200), (4, 280, 200), (1, 280, 200), (1, 200, 280), (4, 280, 200), (1, 280, 200)]
    outcomes = ["wrong_score", "waiting", "waiting", "disputed", "counted", "counted", "overruled"]
    assert [pad(*each) for each in sent] == outcomes
    assert desk.between(1, 4).winner == 4


def test_opening_a_pairs_link_makes_a_follower_until_the_link_is_replaced(desk):
    phone, link = Client(), desk.link_of(1)
    assert "Rui 1 Table 1 Round 1 against P4" in words(phone.get(f"{link})."))
    assert Player.objects.count() == 1  # a link preview is nobody
    phone.post(link, headers=JSON)
    ana = Player.objects.last()
    assert desk.players_of(1) == {ana.pk}
    assert data_of(ana)["tournaments"]["followed"] == [{"tournament_id": desk.id, "entry": 1}]
    assert (link in phone.get(desk.home).text, link in Client().get(f"{desk.home}?pair=1").text) == (True, False)
    phone.post(desk.link_of(2))
    assert [desk.players_of(entry) for entry in (1, 2)] == [set(), {ana.pk}]

    send(desk, link, 480, 0, client=phone)
    desk.do("pairs/1/", "new_pair_link")
    assert (phone.get(link).status_code, desk.players_of(1)) == (404, set())
    assert "Sent by" not in words(desk.get())
