"""Matches that a score pad sends to a family's season."""

import json

import pytest

from lobby.models import SeasonResult
from tests.family.evening import Family


@pytest.fixture
def family(world):
    family = Family(world, 4)
    family.play()
    return family


def send(family, name, **changes):
    seats = [family.member(each).pk for each in ("Ana", "Rui", "Eva")]
    match = {"id": "1-2", "at": "2030-01-04T20:00:00Z", "place": family.main.id, "seats": [*seats, None]}
    match |= {"score": [2, 4], "games": [2, 4], "sweeps": [0, 1], **changes}
    return family.client(name).post("/pad/send/", {"match": json.dumps(match)}, headers={"Accept": "application/json"})


def test_a_match_counts_once_however_late_it_is_sent_again(world, family):
    for _ in range(2):
        assert send(family, "Tó").status_code == 200
        world.skip(days=3)
    figures = family.figures()
    assert (figures["Ana"][:3], figures["Rui"][:4], figures["Tó"][:2]) == ((2, 1, 6), (2, 1, 4, 1), (1, 0))
    assert "Real cards" in family.client("Ana").get(family.url("standings/matches/")).text


def test_a_match_that_was_corrected_after_a_lost_answer_replaces_the_first(family):
    send(family, "Ana")
    assert send(family, "Ana", score=[4, 2], games=[4, 2]).status_code == 200
    assert list(SeasonResult.objects.filter(real_cards=True).values_list("winner", "score_0", "games_1")) == [(0, 4, 2)]


def test_a_closed_season_takes_a_repeat_but_no_correction(family):
    send(family, "Ana")
    SeasonResult.objects.update(season=0)
    assert send(family, "Ana").status_code == 200
    assert send(family, "Ana", score=[4, 2]).json()["code"] == "season_closed"
    assert SeasonResult.objects.get(real_cards=True).winner == 1


def test_a_phone_with_a_wrong_clock_gives_no_wrong_date(family):
    for number, at in enumerate(["1970-01-01T00:00:00Z", "2040-01-01T00:00:00Z"]):
        send(family, "Ana", id=str(number), at=at)
    assert {result.played_at.year for result in SeasonResult.objects.all()} == {2030}


def test_only_a_member_whom_the_family_has_met_may_send(family):
    family.arrive("Lia")
    assert family.client("Lia").get("/pad/places/").json() == {"places": []}
    assert send(family, "Lia").status_code == 403


@pytest.mark.parametrize(
    "fault",
    [{"score": [-1, 4]}, {"games": [10**9, 0]}, {"seats": [None] * 4}, {"seats": [10**30, 1, 2, 3]}, {"id": ""}],
)
def test_a_match_that_makes_no_sense_is_refused(family, fault):
    assert send(family, "Ana", **fault).status_code == 400
    assert SeasonResult.objects.count() == 1
