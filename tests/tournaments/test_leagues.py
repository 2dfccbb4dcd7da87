"""A season: its dates and legs, on a clock that moves only when told to, and its next edition."""

import io
from datetime import UTC, date, datetime, time, timedelta

import icalendar
import pytest
from django.contrib.sessions.models import Session
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.test import Client

from lobby.models import Series, Tournament
from lobby.tournaments.engine import schedule
from lobby.tournaments.engine.errors import TournamentError
from lobby.tournaments.engine.state import When
from lobby.tournaments.sheets.dates import days_as_text, read_days, read_when
from tests.pages import words
from tests.tournaments.desk import Desk, Online
from tests.tournaments.workbooks import workbook

FIRST_NIGHT = datetime(2047, 2, 5, 21, tzinfo=UTC)  # a Tuesday


@pytest.fixture
def league(world):
    world.skip_to(FIRST_NIGHT - timedelta(days=7))
    return Desk.create(pairs=4, legs=2).draw().set_dates(start="2047-02-05", weekdays=[1, 4], place="Sede", skip="12/2")


def days_of(desk):
    return [f"{desk.state.dates[round_id].day:%d/%m}" for round_id in desk.progress.rounds]


def first_leg(desk, one, other):
    return desk.progress.by_key[f"g1-{one}-{other}"]


def move(desk, one, other, do="move", **fields):
    page = f"encounters/{first_leg(desk, one, other).key}/"
    return desk.do(page, do, **desk.form(page, "move") | fields)


def test_a_pattern_dates_every_round_and_those_that_are_drawn_later(league):
    assert days_of(league) == ["05/02", "08/02", "15/02", "19/02", "22/02", "26/02"]
    assert [each.entries for each in league.progress.in_order if {1, 4} == set(each.entries)] == [(1, 4), (4, 1)]
    league.do("pairs/", "add", name="Late")
    assert days_of(league)[5:] == ["26/02", "01/03", "05/03", "08/03", "12/03"]
    assert len(days_of(league.undo_last().set_rules(legs=1))) == len(league.state.dates) == 3

    cup = Desk.create("groups", pairs=4).set_dates(start="2047-02-09", every=2, rounds_a_day=2).draw()
    assert days_of(cup.play_stage(lambda *_: (10, 0)).draw()) == ["09/02", "09/02", "23/02", "23/02"]


def test_a_later_pattern_leaves_the_earlier_rounds_alone_and_a_wrong_day_is_refused(league, world):
    world.skip_to(FIRST_NIGHT + timedelta(days=4))
    shown = league.post("dates/", **league.form("dates/", "pattern") | {"weekdays": [1, 4], "skip": "15 a 19 de fev"})
    assert "Round 3: Fri 22 Feb, 21:00 · Sede" in words(shown)
    league.agree(shown, weekdays=[1, 4])
    assert days_of(league) == ["05/02", "08/02", "22/02", "26/02", "01/03", "05/03"]
    refused = league.post("dates/", **league.form("dates/", "pattern") | {"skip": "2/30"})
    assert "“2/30” is not a day" in words(refused)
    page = f"dates/?round={first_leg(league, 1, 2).pairing.round}"
    league.do(page, **league.form(page, "round") | {"place": "Café"})
    assert "Round 3 Fri 22 Feb, 21:00 · Café" in league.public()


def test_what_is_overdue_or_postponed_is_listed_and_holds_back_no_round(league, world):
    move(league, 1, 4, "postpone")
    assert "Fri 8 Feb, 21:00 · Sede Round 2 against P3" in league.public("?pair=1")
    world.skip_to(FIRST_NIGHT + timedelta(hours=2))
    assert "Overdue Tue" not in league.public()
    world.skip_to(FIRST_NIGHT + timedelta(hours=4))
    assert "Round 1 P2 × P3 Overdue Tue 5 Feb, 21:00 · Sede Round 1 P1 × P4 Postponed" in league.public()
    assert (league.get().context["round"].title, Client().get(league.home).context["round"]().title) == (
        "Round 1",
        "Round 2",
    )
    move(league, 1, 4, day="2047-02-07", time="20:30")
    assert "Thu 7 Feb, 20:30 · Sede Round 1 against P4" in league.public("?pair=1")
    assert "P1 against P4: Thu 7 Feb, 20:30 · Sede" in words(league.get("log/"))
    assert league.row.next_start == datetime(2047, 2, 7, 20, 30, tzinfo=UTC)
    assert move(league, 1, 4, "unmove").state.moved == {}


def test_a_pairs_calendar_follows_a_move_and_keeps_its_hour_in_summer_time(league):
    def events():
        feed = icalendar.Calendar.from_ical(Client().get(f"{league.home}calendar.ics?pair=1&lang=pt-pt").content)
        return {str(each["uid"]): each for each in feed.walk("VEVENT")}

    uid, was = next(iter(events().items()))
    assert (len(events()), was["summary"], was.start) == (6, "Jornada 1: P1 contra P4 (Festa)", FIRST_NIGHT)
    move(league, 1, 4, day="2047-04-02")
    now = events()[uid]
    assert (now.start, now["sequence"] > was["sequence"]) == (datetime(2047, 4, 2, 20, tzinfo=UTC), True)
    league.do("pairs/4/", "withdraw", how="results_stand")
    assert len(events()) == 4


def test_online_rounds_open_at_their_times_and_a_moved_encounter_at_its_own(world):
    world.skip_to(FIRST_NIGHT - timedelta(days=1))
    desk = Desk.create(venue="online", pairs=4, deals=1).draw().set_dates(start="2047-02-05")
    online = Online(world, move(desk, 1, 4, day="2047-02-14").do("", "resume"))

    def open_at(**later):
        world.skip_to(FIRST_NIGHT + timedelta(**later))
        world.run("tournament starts")
        keys = sorted(online.settle().desk.row.online_encounters.filter(status="waiting").values_list("key", flat=True))
        online.wait(minutes=16)  # and nobody comes
        return keys

    assert open_at(hours=-1) == []
    assert open_at(seconds=5) == ["g1-2-3"]
    assert open_at(days=7, seconds=5) == ["g1-1-3", "g1-2-4"]
    assert open_at(days=9, seconds=5) == ["g1-1-4"]
    assert open_at(days=16) == []  # the site was off on the day


@pytest.mark.parametrize(
    ("day", "at"),
    [
        *((day, "21:30") for day in ("02/03/2027", "2/3/27", "2-3-2027", "02.03.2027", "2027-03-02", "2/3", "46448")),
        *((day, "21:30") for day in ("2 de Março de 2027", "2 mar", "02/mar", "2-Mar-27", "Terça-feira, 2 de março")),
        *((day, "21:30") for day in ("ter. 02/03", "3ª feira 2/3", "02/03 (terça)", "2027-03-02 00:00:00", "Dia 2/3")),
        *(("2/3", at) for at in ("21h30", "21H30min", "21.30", "21,3", "21:30:00", "21:30h", "às 21h30", "9:30 PM")),
        *((day, "") for day in ("02/03/2027 21:30", "2/3 às 21h30", "2027-03-02 21:30:00", "Adiado para 2/3, 21h30")),
        ("2/3", "0,895833333"),
    ],
)
def test_a_day_and_time_as_people_type_them(day, at):
    assert read_when(day, at, "", date(2026, 11, 20)) == When(date(2027, 3, 2), time(21, 30))


@pytest.mark.parametrize(
    ("day", "at"), [("03/31/2027", ""), ("30/2", ""), ("2/3/1927", ""), ("logo", ""), ("2/3", "25h")]
)
def test_a_day_or_time_that_cannot_be_is_not_guessed(day, at):
    with pytest.raises(TournamentError, match="is not a"):
        read_when(day, at, "", date(2027, 1, 1))


@pytest.mark.parametrize(
    ("typed", "days"),
    [
        *((typed, "19/03/2027, 26/03/2027") for typed in ("19 e 26 de março", "19, 26/3", "19/3 26/3", "19-3, 26-3")),
        *((typed, "26/03/2027 – 28/03/2027") for typed in ("26-28/3", "26/3-28/3", "26/3–28/3 (Páscoa)")),
    ],
)
def test_days_to_skip_as_people_type_them(typed, days):
    assert days_as_text(read_days(typed, date(2027, 2, 2))) == days


HAND_MADE = [
    ["Volta", "Jornada", "Data", "Hora", "Local", "Equipa 1", "Equipa 2", "Pontos 1", "Pontos 2"],
    ["1ª", 1, datetime(2047, 2, 5), time(21), "Sede", "A", "B", 300, 180],  # noqa: DTZ001
    ["", "", "", "", "", "C", "D", 200, 280],
    ["", 2, "12/2", "21h", "Café", "A", "C"],
    ["", "", "Adiado", "", "", "B", "D"],
    ["2ª", 1, "19 de fevereiro", "20h30", "Sede", "B", "A", 250, 230],
    ["", "", "21/02/47", "", "", "D", "C"],
    ["", 2, "no Carnaval", "", "", "C", "A", 1, 479],
]


def test_a_hand_made_calendar_comes_in_with_its_legs_and_a_day_that_is_unreadable_costs_no_result(world):
    world.skip_to(FIRST_NIGHT)
    desk = Desk.create()
    desk.client.cookies["zone"] = "America/Sao_Paulo"
    shown = desk.post("import/", "take_in", file=SimpleUploadedFile("liga.xlsx", workbook(HAND_MADE)))
    assert "row 8: Left out: the day or time “no Carnaval”" in words(shown)
    desk.agree(shown)
    state = desk.state
    assert (state.zone, state.regulation.legs, len(state.results)) == ("America/Sao_Paulo", 2, 4)
    assert [(each.leg, schedule.when_of(state, each)) for each in desk.progress.in_order] == [
        *[(1, When(date(2047, 2, 5), time(21), "Sede"))] * 2,
        (1, When(date(2047, 2, 12), time(21), "Café")),
        (1, schedule.POSTPONED),
        (2, When(date(2047, 2, 19), time(20, 30), "Sede")),
        (2, When(date(2047, 2, 21), time(20, 30), "Sede")),
        (2, When()),
    ]


def test_a_sheet_with_the_month_first_gives_its_results_and_no_wrong_date(db):
    sheet = b"Round,Date,Pair A,Pair B,Score A,Score B\n1,2/9/2047,A,B,300,180\n2,2/16/2047,A,C,,"
    shown = (desk := Desk.create()).post("import/", "take_in", file=SimpleUploadedFile("league.csv", sheet))
    assert "Row 3: Left out: every date, since “2/16/2047” has the month first." in words(shown)
    desk.agree(shown)
    assert (len(desk.state.results), desk.state.dates) == (1, {})


def test_running_it_again_keeps_the_rules_the_chosen_pairs_and_their_followers_and_lists_the_winners(league):
    league.set_rules(name="Liga 2047", grace=30)
    for each in league.progress.in_order:
        page = f"?round={each.pairing.round}"
        league.do(page, **league.form(page, "scores") | {f"{'ab'[each.meeting[0] > each.meeting[1]]}-{each.key}": 300})
    phone, helper = Client(), league.helper()
    phone.post(league.link_of(3))
    assert helper.form("again/", "again")["name"] == "Liga 2048"
    made = helper.post("again/", "again", name="Liga 2048", pairs=[1, 3])
    again = Desk(made.url.split("/")[2], league.client)
    assert [each.label for each in again.state.entries.values()] == ["P1", "P3"]
    assert (again.state.regulation, again.state.rounds, again.state.pattern) == (league.state.regulation, {}, None)
    assert again.players_of(2) == league.players_of(3) != set()
    assert sorted(again.row.organisers.values_list("player", "founder")) == sorted(
        league.row.organisers.values_list("player", "founder")
    )
    for edition, other in ((league, again), (again, league)):
        assert "Editions and winners Liga 2048 Liga 2047 P1" in edition.public()
        assert other.home in Client().get(edition.home).text
    for edition in (again, league):
        edition.post("share/", "delete", sure="on")
    assert not Series.objects.exists()


def test_editions_of_one_name_are_told_apart_by_their_years(league):
    league.set_rules(name="Festa")
    league.post("again/", "again", name="Festa")
    for edition in Tournament.objects.all():
        Tournament.objects.filter(pk=edition.pk).update(created_at=FIRST_NIGHT.replace(year=2046 + edition.edition))
    assert "Editions and winners Festa (2048) Festa (2047)" in league.public()


def test_the_founder_comes_back_after_400_days_with_no_cookie_whatever_a_helper_did(league, world):
    league.score(1, 4, 300, 180)
    assert "Keep your founder's link" in words(league.get())
    link = league.get("share/").context["founders"]["url"]
    assert "Keep your founder's link" not in words(league.do("share/", "kept").get())
    helper = league.helper().do("share/", "replace_link")
    assert "/founder/" not in helper.get("share/").text
    assert helper.post("share/", "new_founders_link").status_code == 400
    again = helper.post("again/", "again", name="Next").url.split("/")[2]
    for _ in range(2):
        world.skip_to(datetime.now(UTC) + timedelta(days=201))
        helper.do("pairs/1/", "adjust", way="add", points=1, reason="Fair play")
        Desk(again, helper.client).do("pairs/", "add", name="New")
        assert Session.objects.get(pk=helper.client.session.session_key).expire_date > datetime.now(UTC) + timedelta(
            399
        )
        for job in ("tournaments", "cleanup"):
            world.run(job)

    back = Desk(league.id, Client())
    assert (back.client.get(link).status_code, back.get().status_code) == (200, 403)
    assert again in back.client.post(link).url
    assert "Delete the tournament" in words(back.get("share/"))
    back.do("share/", "new_founders_link")
    assert Client().post(link).status_code == 404
    call_command("founder_link", f"https://sueca.example{league.home}", stdout=(printed := io.StringIO()))
    assert Client().post(printed.getvalue().strip()).status_code == 302
