"""A table's name, time and calendar, and My tables. The clock starts on Friday 4 January 2030, 21:00 UTC."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from icalendar import Calendar

from games.models import Membership, Player
from lobby.accounts.exporting import data_of
from lobby.models import Decision, Report
from lobby.tables import invites
from lobby.tables.noticeboards import board_of
from tests.moderation.staff import client_of, guest_client, make_moderator

FRIDAYS = {"day": "2030-01-11", "time": "21:00", "zone": "Europe/Lisbon", "weekly": "on"}
MARKUP = '<img src=x>"; é,\\'


def edit(people, **fields):
    return people.client("Ana").post(people.url("noticeboard/edit/"), fields)


def board(people):
    return people.client("Rui").get(people.url("noticeboard/")).json()


def test_the_name_shows_in_the_invites_preview_and_stays_text_everywhere(client, family):
    four = family(4)
    news = four.main.state.news
    assert edit(four, name=f"  {MARKUP}\u202e", pinned=f"{MARKUP}\r\nEND:VEVENT", **FRIDAYS).status_code == 302
    assert (board(four)["name"], four.main.state.news) == (MARKUP, news + 1)
    preview = client.get(invites.path_of(four.invite)).text
    assert '<meta property="og:title" content="&lt;img src=x&gt;&quot;; é,\\">' in preview
    assert '<meta property="og:description" content="Friday, January 11, 21:00 (Lisbon) · &lt;img' in preview
    for path in ("/", "/tables/", *map(four.url, ("standings/", "drop/", "members/", "noticeboard/edit/"))):
        page = four.client("Ana").get(path).text
        assert ("&lt;img src=x" in page, "<img src=x" in page) == (True, False), path
    [event] = Calendar.from_ical(four.client("Rui").get(four.url("calendar.ics")).content).events
    assert event["summary"] == f"Sueca: {MARKUP}"
    assert event["description"] == f"{MARKUP} END:VEVENT\nhttp://testserver{invites.path_of(four.invite)}"


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"name": "Silva" * 200}, "That is 1000 characters, and there is room for 40."),
        ({"pinned": "!" * 141}, "there is room for 140."),
        ({**FRIDAYS, "day": "2030-01-04", "time": "20:59"}, "That time has already passed."),
        ({**FRIDAYS, "day": "0001-01-01", "zone": "Asia/Tokyo"}, "That time has already passed."),
        ({**FRIDAYS, "day": "9999-12-31"}, "Choose a day within a year"),
        ({**FRIDAYS, "day": "2030-02-30"}, "Enter a valid date."),
        ({**FRIDAYS, "time": ""}, "Give both a day and a time"),
        ({**FRIDAYS, "zone": "../etc"}, "Select a valid choice."),
    ],
)
def test_bad_input_gets_a_clear_message_and_loses_nothing(family, fields, message):
    two = family(2)
    response = edit(two, **{"name": "Os Silva", "pinned": "Tragam bolo", **fields})
    assert (response.status_code, message in response.text) == (400, True)
    assert "Os Silva" in response.text or "Tragam bolo" in response.text
    assert board(two)["name"] == ""


def test_nine_in_lisbon_stays_nine_there_across_its_clock_changes_and_a_cousins(world, family):
    two = family(2)
    edit(two, **FRIDAYS)
    cousin = two.client("Rui")
    cousin.cookies["zone"] = "America/Toronto"
    for monday, utc, in_toronto in (((3, 4), 21, 16), ((3, 11), 21, 17), ((4, 1), 20, 16), ((10, 28), 21, 17)):
        world.skip_to(datetime(2030, *monday, tzinfo=UTC))
        assert datetime.fromisoformat(board(two)["evening"]) == datetime(2030, *monday, utc, tzinfo=UTC) + timedelta(4)
        assert f">{in_toronto}:00</time>" in cousin.get("/tables/").text


def test_the_calendar_repeats_by_the_tables_own_clocks_and_carries_them(family):
    two = family(2)
    assert two.client("Rui").get(two.url("calendar.ics")).status_code == 404
    edit(two, **FRIDAYS)
    calendar = Calendar.from_ical(two.client("Rui").get(two.url("calendar.ics")).content)
    [event], [zone] = calendar.events, calendar.timezones
    assert (event.start, event["rrule"]["freq"]) == (
        datetime(2030, 1, 11, 21, tzinfo=ZoneInfo("Europe/Lisbon")),
        ["WEEKLY"],
    )
    carried = zone.to_tz(lookup_tzid=False)
    assert [datetime(2033, month, 1, 21, tzinfo=carried).astimezone(UTC).hour for month in (1, 7)] == [21, 20]

    edit(two, **{**FRIDAYS, "weekly": ""})
    [later] = Calendar.from_ical(two.client("Rui").get(two.url("calendar.ics")).content).events
    assert (later["uid"], later["sequence"], "rrule" in later) == (event["uid"], event["sequence"] + 1, False)

    invites.replace_invite(two.main.id, two.ana)
    [relinked] = Calendar.from_ical(two.client("Rui").get(two.url("calendar.ics")).content).events
    assert (relinked["url"] != later["url"], relinked["sequence"]) == (True, later["sequence"] + 1)


def test_coming_holds_for_one_evening_which_can_be_renamed_while_it_is_under_way(world, family):
    two = family(2)
    edit(two, **FRIDAYS)
    for name, coming in (("Rui", "1"), ("Rui", "1"), ("Ana", "1"), ("Ana", "0")):
        two.client(name).post(two.url("coming/"), {"coming": coming})
    world.skip(days=7, hours=1)
    assert edit(two, name="Os Silva", **FRIDAYS).status_code == 302
    assert [person["name"] for person in board(two)["coming"]] == ["Rui"]
    assert data_of(two["Rui"])["family_tables"][0]["coming_to"] == datetime(2030, 1, 11, 21, tzinfo=UTC)
    assert len(data_of(two.ana)["noticeboards_written"]) == 1
    world.skip(hours=4)
    assert (board(two)["evening"], board(two)["coming"]) == ("2030-01-18T21:00:00Z", [])


def test_a_single_evening_passes(world, family):
    two = family(2)
    edit(two, **{**FRIDAYS, "weekly": ""})
    world.skip(days=8)
    assert board(two)["evening"] is None
    assert "no time set" in two.client("Rui").post(two.url("coming/")).text


def test_my_tables_has_them_all_and_the_home_page_puts_tonights_first(world, family):
    five = family(5)
    edit(five, name="Os Silva", **FRIDAYS)
    world.skip(days=6, hours=14)
    others = [invites.create_table_with_invite(five["Lia"]).table_id for _ in range(5)]
    solo = world.solo_table(five["Lia"])
    lia = five.client("Lia")
    assert [table.id for table in lia.get("/").context["tables"]][:2] == [five.main.id, solo.id]
    tables = lia.get("/tables/").context["tables"]
    assert {table.id for table in tables} == {five.main.id, solo.id, *others}
    assert tables[0].present == ["Ana", "Rui", "Eva", "Tó"]
    lia.post(f"/t/{others[0]}/noticeboard/edit/", {**FRIDAYS, "time": "15:00"})
    assert [table.id for table in lia.get("/").context["tables"]][:2] == [others[0], five.main.id]


def test_a_match_from_another_day_hides_neither_the_evening_nor_who_is_there(world, family):
    four = family(4)
    edit(four, **FRIDAYS)
    four.start()
    four.go_home()
    assert "Resume · 0–0" in four.client("Ana").get("/").text + four.client("Rui").get("/").text
    world.wait(days=6, hours=14)
    for name in four.players:
        home = four.client(name).get("/").text
        assert ("Today" in home, "0–0" in home) == (True, False)
    four.open_link("Rui")
    assert "There now" in four.client("Eva").get("/").text


def test_someone_at_the_second_table_has_one_entry_and_dropping_it_frees_their_seat(family):
    nine = family(9)
    nine.start(nine.second)
    gil = nine.client("Gil")
    [table] = gil.get("/tables/").context["tables"]
    assert (table.id, table.in_match, len(table.present)) == (nine.main.id, True, 8)
    gil.post(nine.url("drop/"))
    nine.settle()
    assert (gil.get("/tables/").context["tables"], nine.second.state.seats[3].waiting.name) == ([], "Mia")
    assert not Membership.objects.filter(player=nine["Gil"]).exists()


def test_a_moderator_is_shown_the_words_finds_them_clears_them_and_can_take_that_back(family):
    two = family(2)
    edit(two, name="Os Idiotas", pinned="Spam here")
    two.client("Rui").post(f"/report/?player={two.ana.pk}&table={two.main.id}", {"reason": "abuse"})
    judge, report = client_of(make_moderator()), Report.objects.get()
    assert "The pinned line: Spam here" in judge.get(f"/admin/lobby/case/{report.case_id}/").text
    assert "Os Idiotas" in judge.get("/admin/games/table/?q=spam").text
    judge.post(f"/admin/games/table/{two.main.id}/", {"measure": "clear_words", "reason": "Rude"})
    assert (board(two)["name"], board(two)["pinned"]) == ("", "")
    assert "has cleared your table" in two.client("Ana").get("/").text
    judge.post(f"/admin/lobby/decision/{Decision.objects.get().pk}/", {"measure": "undo", "reason": "A joke"})
    assert board(two)["name"] == "Os Idiotas"


def test_a_muted_host_can_set_a_time_but_write_nothing(family):
    two = family(2)
    edit(two, name="Os Silva")
    Player.objects.filter(pk=two.ana.pk).update(muted_until=datetime(2031, 1, 1, tzinfo=UTC))
    assert edit(two, name="Os Silva", pinned="Idiots").status_code == 403
    assert edit(two, name="Os Silva", **FRIDAYS).status_code == 302


def test_strangers_see_none_of_it_while_the_table_is_listed(world, family):
    two = family(2)
    edit(two, name="Os Silva")
    two.main.configure(two.ana, public=True)
    stranger = guest_client(world.player("Stranger"))
    assert "Os Silva" not in stranger.get(two.url()).text
    assert stranger.get(two.url("standings/")).status_code == 404
    assert board_of(two.main.id).name == "Os Silva"
