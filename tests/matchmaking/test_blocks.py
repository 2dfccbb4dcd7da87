"""A block holds at every way to a seat among strangers, whoever made it."""

import pytest

from games.tables.actions import seating
from games.tables.opening import open_table
from games.tables.policy import PRIVATE
from games.tables.state import Person, Phase
from lobby.matchmaking import avoiding
from lobby.tournaments.online.tables import TOURNAMENT
from tests.world import refused


def block(one, other):
    avoiding.set_avoidance(one, other, "block", on=True)


@pytest.fixture(params=["matchmade", "public"])
def strangers(request, world):
    ana, eva = world.players(2)
    if request.param == "matchmade":
        return world.matchmade_table(ana, eva, None, None).play_to_turn_of(0), ana, eva
    return world.private_table(ana, eva).configure(ana, public=True).start(ana), ana, eva


@pytest.mark.parametrize("by_the_seated", [True, False])
def test_no_seat_is_taken_or_carried_to_someone_who_is_kept_apart(world, strangers, by_the_seated):
    (table, ana, eva), rui = strangers, world.player("Blocked")
    block(ana, rui) if by_the_seated else block(rui, ana)
    with refused("kept_apart"):
        table.act(seating.sit, rui, 2)
    with refused("kept_apart"):
        table.act(seating.carry, eva, Person.of(rui))
    assert table.act(seating.leave, ana).act(seating.sit, rui, 2).state.place_of(rui.pk) == 2


def test_a_promised_seat_is_lost_to_a_block_made_meanwhile(world, strangers):
    (table, ana, _eva), rui = strangers, world.player("Blocked")
    table.connect(rui).act(seating.sit, rui, 2)
    block(ana, rui)
    table.play_until(lambda state: state.match.phase is Phase.OVER or state.match.deal.number == 2)
    assert table.state.place_of(rui.pk) is None


def test_a_mute_keeps_nobody_out_and_nor_does_a_block_among_friends(world):
    ana, rui, eva = world.players(3)
    block(ana, rui)
    avoiding.set_avoidance(ana, eva, "mute", on=True)
    table = world.private_table(ana, rui).configure(ana, public=True).act(seating.sit, eva, 2)
    assert (table.state.seat_of(rui.pk), table.state.seat_of(eva.pk)) == (1, 2)


@pytest.mark.parametrize("policy", [PRIVATE, TOURNAMENT])
def test_counting_through_ids_gives_no_name_from_a_family_or_a_tournament(world, client, policy):
    ana = world.player("Segredo")
    open_table(policy, [Person.of(ana), None, None, None], deals=None)
    assert client.post("/avoid/", {"player": ana.pk, "how": "mute", "on": 1}).status_code == 404
    for path in ("/account/avoided/", f"/report/?player={ana.pk}"):
        assert "Segredo" not in client.get(path).text
