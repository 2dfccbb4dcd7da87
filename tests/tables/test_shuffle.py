import pytest

from games.records import Proof, hash_of
from games.rules import HouseRules
from games.tables.actions import hosting, shuffling
from games.tables.state import Phase
from tests.views import view_of
from tests.world import refused

SECRETS = [digit * 64 for digit in "abcd"]


@pytest.fixture
def friends(world):
    return world.players()


@pytest.fixture
def table(world, friends):
    table = world.private_table(*friends).configure(friends[0], rules=HouseRules(target=10))
    return table.act(hosting.start, friends[0])


def shown(table):
    state = table.state
    return view_of(state)["match"]


def commit(table, friends):
    for friend, secret in zip(friends, SECRETS, strict=False):
        table.act(shuffling.commit, friend, shown(table)["shuffle"]["server_hash"], hash_of(secret))


def reveal(table, friends):
    for friend, secret in zip(friends, SECRETS, strict=False):
        table.act(shuffling.reveal, friend, shown(table)["shuffle"]["server_hash"], secret)


def test_the_cards_come_at_once_when_every_secret_is_in(world, table, friends):
    commit(table, friends)
    sealed = shown(table)["shuffle"]["hashes"]
    reveal(table, friends)
    world.wait(seconds=0)
    assert shown(table)["deal"]["proof"] is None
    proof = shown(table.play_until(lambda state: state.match.deal.is_over))["deal"]["proof"]
    assert (proof["hashes"], proof["secrets"][1:]) == (sealed, SECRETS)
    assert Proof(**proof).fault(table.deal.position) is None


def test_no_secret_is_taken_before_all_the_hashes_are_published(table, friends):
    commit(table, friends[:3])
    assert shown(table)["shuffle"]["hashes"] is None
    with refused("stale"):
        reveal(table, friends[:1])


def test_neither_a_hash_nor_a_secret_can_be_swapped_in_late(world, table, friends):
    commit(table, friends[:3])
    world.wait(seconds=1)
    server_hash = shown(table)["shuffle"]["server_hash"]
    for friend in (friends[0], friends[3]):
        with refused("stale"):
            table.act(shuffling.commit, friend, server_hash, hash_of("e" * 64))
    with refused("wrong_secret"):
        table.act(shuffling.reveal, friends[0], server_hash, "e" * 64)


def test_a_missing_browser_delays_the_deal_two_seconds_at_most(world, table, friends):
    commit(table, friends[:3])
    world.wait(seconds=1)
    reveal(table, friends[:2])
    world.wait(seconds=1)
    assert table.state.match.phase is Phase.PLAYING
    assert list(table.deal.proof.secrets[1:]) == [*SECRETS[:2], None, None]


def test_the_next_shuffle_is_settled_during_the_deal_before(world, table, friends):
    commit(table.play_to_turn_of(0), friends)
    reveal(table.play_until(lambda state: state.match.shuffle.sealed_at), friends)
    assert (table.state.match.phase, table.deal.number) == (Phase.PLAYING, 1)
    table.play_until(lambda state: state.match.deal.number == 2)
    assert list(table.deal.proof.secrets[1:]) == SECRETS
