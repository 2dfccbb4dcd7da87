"""Times are the reader's own. The world's clock starts at 21:00 UTC on 4 January 2030."""

from datetime import timedelta

import pytest
from django.utils import timezone

from lobby.moderation import players
from lobby.moderation.log import Grounds
from tests.moderation.staff import guest_client, make_moderator


@pytest.mark.parametrize(
    ("zone", "day", "other"),
    [("America/Sao_Paulo", 4, 5), ("Europe/Lisbon", 5, 4), ("../etc/passwd", 5, 4), ("", 5, 4)],
)
def test_an_evenings_match_is_dated_and_found_on_the_readers_day(world, client, zone, day, other):
    world.wait(hours=4)
    replay = world.solo_table(world.player("Ana")).play_to_end().state.match.id
    client.cookies["zone"] = zone

    def listed(since, until):
        return client.get("/replays/", {"since": since, "until": until}).text

    assert f">Jan. {day}, 2030</time>" in listed(f"2030-01-0{day}", f"2030-01-0{day}")
    assert replay not in listed(f"2030-01-0{other}", f"2030-01-0{other}")
    assert replay in listed("0001-01-01", "9999-12-31")
    assert f">Jan. {day}, 2030</time>" in client.get(f"/replays/{replay}/").text
    assert f"2030-01-0{day}" in client.get(f"/replays/{replay}/record/").text


def test_a_sanction_ends_in_the_readers_time(world):
    ana = world.player("Ana")
    ban = players.ban(Grounds(make_moderator(), "Rude"), ana, timedelta(hours=1))
    client = guest_client(ana)
    client.cookies["zone"] = "America/Sao_Paulo"

    page = client.post("/play/bots/").text

    assert "until Jan. 4, 2030, 7 p.m. (" in page
    assert "UTC" not in page
    with timezone.override("America/Sao_Paulo"):
        assert ban.status == "Until 2030-01-04 19:00"
