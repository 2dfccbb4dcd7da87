"""Owning a table, as against hosting tonight's matches."""

import pytest

from games.models import Match, Table
from games.tables.actions import absence, hosting, seating
from games.tables.line import waiting
from lobby import retention
from lobby.models import Member, SeasonResult
from lobby.tables import invites, members, owner_views
from tests.world import refused


@pytest.fixture
def four(family):
    people = family(4)
    people.play()
    return people


def owners(people):
    return [member.name for member in members.Family(people.main.id).owners]


def test_a_stand_in_runs_tonights_matches_and_no_more(world, four):
    four.go_home("Ana")
    world.wait(minutes=1)
    assert four.main.state.host.name == "Rui"
    four.play()
    rui, eva = four.client("Rui"), four.member("Eva").pk
    paths = [f"change/{what}/?member={eva}&season=1" for what in owner_views.CHANGES]
    for path in (*paths, "invite/", "noticeboard/edit/", f"members/{eva}/"):
        assert rui.post(four.url(path), {"sure": "on", "name": "Mine"}).status_code == 403, path
    with refused("not_owner"):
        four.main.configure(four["Rui"], public=True)
    four.open_link("Ana")
    assert four.main.state.host.name == "Ana"


def test_an_owner_adds_another_hands_the_table_on_and_cannot_leave_it_with_none(four):
    ana, rui, eva = (four.member(name).pk for name in ("Ana", "Rui", "Eva"))
    assert "A table needs an owner" in four.change("Ana", "drop-owner", member=ana).text
    four.change("Ana", "add-owner", member=rui)
    four.change("Ana", "hand-on", member=eva)
    assert (owners(four), four.main.state.host.name) == (["Rui", "Eva"], "Rui")
    four.change("Eva", "drop-owner", member=rui)
    assert (owners(four), four.main.state.host.name) == (["Eva"], "Eva")


def test_an_owner_renames_a_member_at_the_table_and_in_the_standings(four):
    page, ana = four.url(f"members/{four.member('Tó').pk}/"), four.client("Ana")
    assert "Another member has that name" in ana.post(page, {"name": "rui"}).text
    ana.post(page, {"name": "Tio António"})
    assert (four.seated()[3], four.figures()["Tio António"][0]) == ("Tio António", 1)


def test_a_deleted_table_is_closed_at_once_and_its_row_goes_later(world, four):
    assert four.change("Ana", "delete").status_code == 400
    assert four.change("Ana", "delete", {"sure": "on"}).url == "/tables/"
    assert (Member.objects.count(), SeasonResult.objects.count(), four.main.state.closed) == (0, 0, True)
    assert four.client("Rui").get(invites.path_of(four.invite)).status_code == 404
    four.go_home()
    world.skip(days=40)
    retention.clear_tables_and_guests()
    assert (Table.objects.count(), Match.objects.count()) == (0, 1)


def test_when_no_owner_has_come_for_months_the_members_agree_on_another(world, four):
    four.go_home()
    world.set_clock(days=100)  # a wrong clock is not enough
    four.open_link("Rui", "Eva", "Tó")
    assert four.say("Rui", "own")["code"] == "has_owner"
    world.skip(days=10)
    four.arrive("Stranger")
    assert four.say("Stranger", "own")["code"] == "has_owner"
    four.say("Rui", "own")
    four.confirm("Eva")
    assert owners(four) == ["Ana"]
    four.confirm("Tó")
    assert owners(four) == ["Ana", "Rui"]


def test_an_owner_who_comes_back_ends_the_question(world, four):
    four.go_home()
    world.skip(days=100)
    four.open_link("Rui", "Eva")
    four.say("Rui", "own")
    assert len(four.board("Eva")["requests"]) == 1
    four.open_link("Ana")
    assert four.board("Eva")["requests"] == []


def test_tonights_host_ends_a_match_which_then_counts_for_nobody(four):
    before = four.figures()
    four.main.start(four.ana)
    with refused("not_host"):
        four.main.act(hosting.end, four["Rui"])
    four.main.act(hosting.end, four.ana)
    assert (four.main.state.match.ending, four.figures()) == ("abandoned", before)


@pytest.mark.parametrize("passing", ["wait", "outage"])
def test_a_match_left_from_sunday_does_not_stand_in_the_way_on_friday(world, four, passing):
    four.main.start(four.ana)
    four.go_home()
    getattr(world, passing)(days=5)
    four.main.act(waiting.join_line, four.enter("Lia"))
    four.open_link("Ana")
    four.start()
    assert four.seated() == ["Ana", "Lia", None, None]
    assert list(Match.objects.order_by("id").values_list("ending", flat=True)) == ["won", "abandoned", ""]


def test_its_own_players_may_resume_it_instead(world, four):
    hands = four.main.start(four.ana).deal.position.hands
    four.go_home()
    world.wait(days=5)
    four.open_link(*four.players)
    assert four.main.state.match.left_over
    four.main.act(absence.pause, four["Rui"], paused=False)
    with refused("seat_taken"):
        four.main.act(seating.sit, four.enter("Lia"), 1)
    assert (four.main.state.match.left_over, four.main.deal.position.hands) == (False, hands)


def test_a_clock_that_jumps_ahead_leaves_a_match_to_those_who_are_playing_it(world, four):
    four.main.start(four.ana)
    world.set_clock(days=5)
    four.arrive("Lia")
    assert (four.main.state.running.left_over, four.main.state.paused, four.line) == (False, False, ["Lia"])
