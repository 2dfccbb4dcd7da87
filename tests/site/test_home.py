"""What the home page offers to whom."""

from games.bots import Level
from games.coach.puzzles.views import PlayingOut
from games.replays.practice import open_practice
from games.rules import CLASSIC
from games.tables.sources import Position
from games.tables.state import Purpose
from tests.world import sign_in_guest


def test_practice_pushes_no_match_off_the_page_and_two_with_bots_differ(world, client):
    ana = world.player("Ana")
    sign_in_guest(client, ana)
    first = world.solo_table(ana, level=Level.BEGINNER).play_to_turn_of(0)
    second = world.solo_table(ana)
    for _ in range(3):
        open_practice(ana, 0, CLASSIC, Position(first.deal.position), Purpose(PlayingOut.name, "any"))
    home = client.get("/")
    assert {table.id for table in home.context["tables"]} == {first.id, second.id}
    assert (home.text.count("Beginner bots"), home.text.count("Club bots")) == (1, 1)
    assert client.get("/tables/").text.count(">Practice<") == 3


def test_the_level_that_was_last_chosen_shows_as_chosen(world, client):
    assert 'value="club" checked' in client.get("/").text
    client.post("/play/bots/", {"level": "master"})
    assert 'value="master" checked' in client.get("/").text
