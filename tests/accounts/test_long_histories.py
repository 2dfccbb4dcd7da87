"""A long history is merged, deleted or renamed in short transactions, with the same result as a short one."""

import pytest

from games.models import Membership, Participant, Player
from games.tables import renaming
from lobby.accounts import deleting, history
from lobby.models import Rating, RatingChange
from tests.matches import finished_match
from tests.queueing import names_at
from tests.world import sign_in_guest


@pytest.fixture
def veteran(world, client, monkeypatch):
    """A guest with more matches and tables than go in one transaction."""
    monkeypatch.setattr(history, "LATEST_ROWS", 2)
    monkeypatch.setattr(history, "LATEST_TABLES", 1)
    player, others = world.player("Guest"), world.players(3)
    for number in range(6):
        finished_match([player, *others], winner=number % 2)
    player.tables = [world.solo_table(player).disconnect(player) for _ in range(4)]
    sign_in_guest(client, player)
    return player


def test_all_of_it_is_merged(veteran, account, sign_in):
    figures = Rating.objects.values("mu", "sigma", "matches", "wins")
    before = figures.get(player=veteran)
    sign_in()
    assert figures.get(player=account) == before
    assert account.participations.count() == 10
    assert (account.outcomes.count(), account.partners_outcomes.count()) == (6, 6)
    assert [names_at(table)[0] for table in veteran.tables] == ["João"] * 4
    assert account.memberships.filter(involved=True).count() == 4


def test_all_of_it_is_deleted_and_little_is_left_for_the_last_transaction(veteran, client):
    deleting.drop_old_history(veteran)
    assert (veteran.rating_changes.count(), veteran.memberships.filter(involved=True).count()) == (2, 1)
    client.post("/account/delete/", {"sure": "on"})
    assert not Player.objects.filter(pk=veteran.pk).exists()
    assert not Participant.objects.filter(name="Guest").exists()
    assert (Participant.objects.filter(seat=0).count(), RatingChange.objects.count()) == (10, 18)
    assert not Membership.objects.exists()
    assert [table.state.people for table in veteran.tables] == [{}] * 4


def test_a_new_name_reaches_the_older_tables_later(world, veteran, monkeypatch):
    monkeypatch.setattr(renaming, "_TABLES_AT_ONCE", 2)
    renaming.rename_guest(veteran, "Nova")
    assert sorted(names_at(table)[0] for table in veteran.tables) == ["Guest", "Guest", "Nova", "Nova"]
    world.run(renaming.RENAME, str(veteran.pk))
    assert {names_at(table)[0] for table in veteran.tables} == {"Nova"}
