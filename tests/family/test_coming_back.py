"""Coming back in a browser that the table does not know."""

import re

import pytest
from django.contrib.auth.models import User
from django.test import Client

from games.tables.actions import absence, seating
from games.tables.line import waiting
from lobby import retention
from lobby.accounts.deleting import delete_player
from lobby.accounts.exporting import data_of
from lobby.accounts.merging import absorb_guest
from lobby.models import Member
from lobby.tables import invites, members, noticeboards
from tests.hardening.routes import EVENING
from tests.moderation.staff import client_of, make_moderator
from tests.views import view_of
from tests.world import refused


@pytest.fixture
def five(family):
    """They have played a match, for which Lia waited in the line."""
    people = family(5)
    people.play()
    return people


def hand_of(people, name):
    return view_of(people.main.state, people[name])["you"]["hand"]


def test_the_owner_who_lost_her_cookie_is_the_same_member_with_her_hand_and_her_table(five):
    five.main.start(five.ana)
    ana, hand, before = five.member("Ana"), hand_of(five, "Ana"), five.figures()
    five.new_browser("Ana")
    five.say("Ana", "ask", ana.pk)
    assert not five.board("Ana")["you"]["has_one_yes"]
    five.confirm("Rui")
    assert (five.member("Ana"), hand_of(five, "Ana"), five.board("Ana")["you"]["has_one_yes"]) == (None, [], True)
    five.confirm("Eva")
    assert (five.member("Ana"), hand_of(five, "Ana"), five.figures()) == (ana, hand, before)
    assert (five.board("Ana")["you"]["owner"], five.main.state.host.id) == (True, five["Ana"].pk)


def test_a_place_in_the_line_and_coming_follow_the_member(five):
    noticeboards.store(five.main.id, EVENING)
    noticeboards.say_coming(five.main.id, five["Lia"], coming=True)
    five.arrive("Ivo")
    lia = five.member("Lia").pk
    five.new_browser("Lia")
    assert (five.board("Lia")["established"], five.board("Lia")["you"]["member"]) == (True, None)
    five.say("Lia", "ask", lia)
    five.confirm("Ana")
    assert (five.line, five.main.state.line.people[0].id) == (["Lia", "Ivo"], five["Lia"].pk)
    assert (five.board("Lia")["coming"], five.board("Lia")["you"]["member"]) == ([{"id": lia, "name": "Lia"}], lia)


def test_someone_who_joined_as_new_by_mistake_leaves_no_second_row_and_no_ghost(five):
    eva = five.member("Eva")
    five.new_browser("Eva")
    five.main.act(waiting.join_line, five["Eva"])
    assert (five.line, five.board("Eva")["you"]["namesake"]) == (["Lia", "Eva (2)"], eva.pk)
    five.say("Eva", "ask", eva.pk)
    five.confirm("Ana")
    assert (five.line, five.main.state.seat_of(five["Eva"].pk), Member.objects.count()) == (["Lia"], 2, 5)


def test_nobody_is_asked_who_they_are_at_a_new_table(family):
    people = family(3)
    people.enter("Tó")
    assert not people.board("Tó")["established"]


@pytest.mark.parametrize("wanted", ["Ana", "Eva"])
def test_a_name_and_the_invite_in_any_number_of_browsers_get_no_hand_and_no_ownership(world, five, wanted):
    five.main.start(five.ana)
    five.go_home()
    world.skip(minutes=5)
    for name in ("One", "Two", "Three"):
        five.arrive(name)
    five.say("One", "ask", five.member(wanted).pk)
    [request] = five.board("Rui")["requests"]
    for name in ("One", "Two", "Three"):
        assert five.say(name, "yes", request["id"])["code"] == "not_known"
    with refused("nobody_present"):
        five.main.act(absence.claim_seat, five["One"], five.main.state.seat_of(five[wanted].pk))
    assert (hand_of(five, "One"), five.board("One")["you"]["owner"]) == ([], False)


def test_one_no_ends_a_request_and_so_does_an_hour(world, five):
    five.enter("Stranger")
    five.say("Stranger", "ask", five.member("Eva").pk)
    five.confirm("Rui", said="no")
    assert (five.board("Ana")["requests"], five.board("Stranger")["you"]["asking"]) == ([], None)
    five.say("Stranger", "ask", five.member("Eva").pk)
    world.skip(minutes=61)
    assert (five.board("Ana")["requests"], five.member("Stranger")) == ([], None)


def test_playing_evas_hand_takes_none_of_her_row(five):
    before = five.figures()
    five.main.start(five.ana).disconnect(five["Eva"])
    five.main.act(absence.claim_seat, five.enter("Gil"), 2)
    for name in ("Ana", "Rui", "Tó", "Lia"):
        five.main.act(absence.vote, five[name], agree=True)
    assert (five.seated()[2], len(hand_of(five, "Gil")), five.figures()) == ("Gil", 10, before)
    five.finish()
    assert (five.figures()["Eva"], five.figures()["Gil"][:2]) == (before["Eva"], (1, 1))


def test_a_member_with_two_devices_has_one_place(five):
    phone, link = five["Eva"], five.personal_link("Eva")
    five.enter("Eva")
    five.client("Eva").post(link)
    assert five.main.state.seat_of(five["Eva"].pk) == 2
    five.players["Eva"] = phone
    with refused("other_browser"):
        five.main.act(waiting.join_line, phone)
    five.say("Eva", "play_here")
    assert (five.main.state.seat_of(phone.pk), five.line) == (2, ["Lia"])


def test_a_personal_link_needs_a_tap_and_stops_working_when_it_is_replaced(five):
    link, eva, tablet = five.personal_link("Eva"), five.member("Eva").pk, Client()
    board = five.url("noticeboard/")
    assert ("I am Eva" in tablet.get(link).text, tablet.get(board).status_code) == (True, 403)
    tablet.post(link)
    assert tablet.get(board).json()["you"]["member"] == eva
    assert link not in five.client("Ana").get(five.url(f"members/{eva}/")).text

    five.change("Ana", "new-link", member=eva)
    assert (tablet.get(board).status_code, tablet.post(link).status_code) == (403, 404)
    [new_link] = re.findall(r"/member/\w+", five.client("Ana").get(five.url(f"members/{eva}/")).text)
    tablet.post(new_link)
    assert tablet.get(board).json()["you"]["member"] == eva


def test_a_member_keeps_the_table_when_its_link_is_replaced_unless_removed(five):
    old, before = invites.path_of(five.invite), five.figures()
    for name in ("Eva", "Tó"):
        five.main.act(seating.leave, five[name])
    five.enter("Visitor")
    removed_link = five.personal_link("Tó")
    five.change("Ana", "remove", {"replace": "on"}, member=five.member("Tó").pk)
    assert five.client("Eva").get(old).url == invites.path_of(invites.open_invite(five.main.id)) != old
    for name in ("Tó", "Visitor"):
        assert [five.client(name).get(path).status_code for path in (old, five.url(), removed_link)] == [410, 403, 404]
    assert five.figures() == before


def lose_every_cookie(world, people):
    people.go_home()
    world.skip(days=401)
    retention.clear_tables_and_guests()
    for name in ("Ana", "Rui", "Eva"):
        people.new_browser(name)


def test_after_400_days_one_personal_link_lets_the_whole_family_back_in(world, five):
    ids, link, before = {name: five.member(name).pk for name in five.players}, five.personal_link("Rui"), five.figures()
    lose_every_cookie(world, five)
    assert five.board("Ana")["deserted"]
    five.client("Rui").post(link)
    five.say("Ana", "ask", ids["Ana"])
    five.confirm("Rui")
    five.say("Eva", "ask", ids["Eva"])
    five.confirm("Ana")
    assert [five.member(name).pk for name in ("Ana", "Rui", "Eva")] == [ids["Ana"], ids["Rui"], ids["Eva"]]
    assert (five.board("Ana")["you"]["owner"], five.board("Ana")["deserted"], five.figures()) == (True, False, before)


def test_with_no_link_either_they_play_as_new_and_a_moderator_gives_them_the_table(world, five):
    ana = five.member("Ana").pk
    lose_every_cookie(world, five)
    for name in ("Ana", "Rui"):
        five.main.act(waiting.join_line, five[name])
    world.wait(minutes=1)
    five.play()
    assert five.say("Ana", "own")["code"] == "has_owner"
    decided = {"measure": f"owner-{five['Ana'].pk}", "reason": "She wrote to us"}
    assert client_of(make_moderator()).post(f"/admin/games/table/{five.main.id}/", decided).status_code == 302
    five.change("Ana", "join", one=ana, other=five.member("Ana").pk)
    assert (five.member("Ana").pk, five.member("Ana").owner, five.figures()["Ana"][0]) == (ana, True, 2)


def test_an_account_takes_over_the_member_and_its_ownership(world, five):
    ana = five.member("Ana")
    account = world.player("Ana Silva", User.objects.create_user("Ana Silva"))
    absorb_guest(five.ana.pk, account.user)
    five.players["Ana"] = account
    assert (five.member("Ana"), five.member("Ana").owner, five.figures()["Ana Silva"][0]) == (ana, True, 1)


def test_a_members_data_is_exported_and_deleting_it_leaves_only_nameless_results(five):
    [table], link = data_of(five["Rui"])["family_tables"], five.personal_link("Rui")
    assert (table["name"], table["owner"], [result["seat"] for result in table["results"]]) == ("Rui", False, [1])
    delete_player(five.players.pop("Rui"))
    assert [member.name for member in members.Family(five.main.id).members] == ["Ana", "Eva", "Tó", "Lia"]
    assert (five.figures()["Anonymous"][0], Client().get(link).status_code) == (1, 404)
    assert not Member.objects.filter(name="Rui").exists()


def test_a_family_is_read_whole_in_one_query(five, django_assert_num_queries):
    """Between two, someone else may take a seat and become a member."""
    with django_assert_num_queries(1):
        family = members.Family(five.main.id)
    assert [family.member_of(player.pk).name for player in five.players.values()] == list(five.players)
