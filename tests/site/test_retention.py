"""What has results is kept. Only what is empty expires."""

from datetime import date, time

import pytest

from games.models import Match, Player, Table
from games.tables.actions import seating
from lobby.models import Noticeboard, Tournament
from tests.family.evening import Family
from tests.tournaments.desk import Desk


def years_pass(world, years=3):
    for _ in range(years):
        world.wait(days=365)
        for job in ("cleanup", "tournaments"):
            world.run(job)


def test_a_family_that_played_finds_its_table_and_its_names_years_later(world):
    family = Family(world, 5)
    family.play()
    family.rotate()
    family.play()
    for name in ("Rui", "Eva", "Tó", "Lia"):
        family.main.act(seating.leave, family[name])
    family.main.disconnect(*family.players.values())
    years_pass(world)
    standings = family.client("Ana").get(family.url("standings/")).text
    assert [name for name in family.players if name not in standings] == []
    assert Player.objects.count() == 5


def test_matches_at_the_second_table_alone_keep_the_main_one(world):
    family = Family(world, 8)
    second = family.second
    family.play(second)
    for table in (family.main, second):
        table.disconnect(*family.players.values())
    years_pass(world)
    assert list(Table.objects.values_list("id", flat=True)) == [family.main.id]
    assert Match.objects.get().participants.filter(player__isnull=False).exclude(name="").count() == 4


@pytest.mark.parametrize(("day", "kept"), [(date(2032, 12, 24), True), (date(2030, 12, 24), False)])
def test_an_announced_evening_keeps_a_table_where_nobody_has_played(world, day, kept):
    family = Family(world, 1)
    Noticeboard.objects.create(table_id=family.main.id, day=day, time=time(21), zone="Europe/Lisbon")
    family.main.disconnect(family.ana)
    years_pass(world)
    assert Table.objects.exists() is kept


def test_a_tournament_with_a_result_stays_with_its_organiser_and_one_without_expires(world):
    played, _empty = Desk.create(pairs=3), Desk.create(pairs=3)
    played.draw()
    assert played.score(1, 2, 300, 180).status_code == 302
    years_pass(world)
    assert [tournament.pk for tournament in Tournament.objects.all()] == [played.id]
    assert list(Player.objects.all()) == [played.row.organisers.get().player]
