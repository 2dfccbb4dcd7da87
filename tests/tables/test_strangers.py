"""What changes when a table is open to strangers."""

import pytest

from games.models import Match, Participant
from games.rules import HouseRules
from games.tables import renaming
from games.tables.actions import chat, hosting, seating
from games.tables.policy import PUBLIC
from games.tables.state import Pace, Person, Phase
from lobby.accounts import naming
from lobby.models import Walkout
from lobby.tables import invites
from tests.views import view_of
from tests.world import refused, sign_in_guest


@pytest.fixture
def players(world):
    return world.players(3)


@pytest.fixture
def table(world, players):
    """Public, with a bot's seat, and no match yet."""
    return world.private_table(*players).configure(players[0], public=True, rules=HouseRules(target=10))


def play_into_next_deal(table):
    number = table.deal.number
    return table.play_until(lambda state: state.match.deal.number > number)


def test_a_stranger_who_closed_the_tab_is_neither_dealt_in_nor_counted_as_a_leaver(table, players):
    table.configure(players[0], rules=HouseRules(target=1)).disconnect(players[1]).start(players[0])
    assert [seat.person and seat.person.name for seat in table.state.seats] == ["Ana", None, "Eva", None]
    table.play_to_end()
    assert not Walkout.objects.exists()
    assert not players[1].participations.exists()


def test_a_disconnected_friend_is_dealt_in(table, players):
    table.configure(players[0], public=False).disconnect(players[1]).start(players[0])
    assert table.state.seat_of(players[1].pk) == 1


@pytest.mark.parametrize(("gone_for", "seat"), [(0, 3), (31, None)])
def test_a_latecomer_loses_the_promised_seat_only_after_half_a_minute_away(world, table, players, gone_for, seat):
    late = world.player("Late")
    table.start(players[0]).connect(late).act(seating.sit, late, 3)
    table.play_until(lambda state: len(state.match.deal.played) == 36).disconnect(late)
    world.wait(seconds=gone_for)
    assert play_into_next_deal(table).state.place_of(late.pk) == seat


def test_leaving_is_not_held_against_whoever_had_the_seat_before(world, table, players):
    late = world.player("Late")
    table.start(players[0]).act(hosting.remove, players[0], 1).connect(late).act(seating.sit, late, 1)
    play_into_next_deal(table).act(seating.leave, late)
    assert [each.name for each in Participant.objects.filter(left=True)] == ["Late"]


def test_someone_who_takes_their_seat_back_plays_on_as_a_new_participant(table, players):
    table.start(players[0]).act(seating.stand, players[1]).act(seating.sit, players[1], 1)
    play_into_next_deal(table)
    assert list(players[1].participations.values_list("from_deal", "left")) == [(1, True), (2, False)]


def test_carrying_a_rated_seat_to_someone_who_leaves_is_leaving(world):
    ana, *others = world.players()
    twin = world.player("Twin")
    table = world.matchmade_table(ana, *others)
    table.act(seating.carry, ana, Person.of(twin)).act(seating.leave, twin)
    assert Match.objects.get().participants.get(player=ana).left


def test_strangers_are_not_shown_what_friends_said(world, players):
    table = world.private_table(*players).act(chat.say, players[1], None, "The key is under the mat")
    shown = table.state.chat
    world.wait(seconds=1)
    assert table.configure(players[0], public=True).state.chat > shown
    table.act(chat.say, players[0], None, "Welcome")
    assert [line.text for line in chat.latest_lines(table.state)] == ["Welcome"]


@pytest.mark.parametrize("in_match", [False, True])
def test_a_friends_table_made_public_is_theirs_again_once_it_has_emptied(world, client, in_match):
    ana, rui, eva, stranger = world.players()
    invite = invites.create_table_with_invite(ana)
    table = world.table(invite.table_id).connect(ana, rui, eva).act(seating.sit, rui, 1).act(seating.sit, eva, 2)
    table.configure(ana, public=True).connect(stranger).act(seating.sit, stranger, 3).act(hosting.remove, ana, 2)
    table.act(chat.say, stranger, None, "Hello all")
    if in_match:
        table.start(ana)
    table.disconnect(ana, rui, eva, stranger)
    world.wait(minutes=6)

    state = table.state
    assert (state.closed, state.kind, state.running, state.host.id) == (False, "private", None, ana.pk)
    assert (list(state.people), chat.latest_lines(table.state)) == ([ana.pk, rui.pk], [])
    assert sign_in_guest(client, stranger).get(f"/t/{table.id}/").status_code == 403
    assert table.connect(eva).act(seating.sit, eva, 2).disconnect(eva).state.seat_of(eva.pk) == 2
    world.wait(days=200)
    world.run("cleanup")
    assert client.get(invites.path_of(invite)).status_code == 200


def test_a_stranger_at_a_friends_public_table_neither_sees_their_link_nor_takes_it_from_them(world, client):
    ana, cousin, stranger = world.players(3)
    invite = invites.create_table_with_invite(ana)
    table = world.table(invite.table_id).connect(ana).configure(ana, public=True)
    table.connect(stranger).act(seating.sit, stranger, 1).disconnect(ana)
    world.wait(seconds=30)
    address = f"/t/{table.id}/"

    sign_in_guest(client, stranger)
    assert invite.code not in client.get(address, follow=True).text
    assert client.get(f"{address}invite/").json()["url"].endswith(address)
    assert (table.state.host.id, client.post(f"{address}invite/").status_code) == (stranger.pk, 403)
    assert "public" not in view_of(table.state, stranger)["you"]["may"]
    with refused("borrowed"):
        table.configure(stranger, public=False)

    sign_in_guest(client, cousin).post(invites.path_of(invite))
    assert client.get(address).url == invites.path_of(invite)
    table.act(seating.leave, stranger).connect(ana).configure(ana, public=False)
    assert client.get(address).url == invites.path_of(invite)
    assert sign_in_guest(client, stranger).get(address).status_code == 403


def test_a_table_that_was_opened_for_strangers_still_closes(world):
    table = world.table(invites.create_table_with_invite(world.player("Ana"), PUBLIC).table_id)
    world.wait(minutes=6)
    assert table.state.closed


def test_the_view_gives_the_settings_in_force(world, players):
    table = world.private_table(*players).configure(players[0], pace=Pace.SLOW, unlisted=True)
    for public, in_force in ((True, (Pace.NORMAL, False)), (False, (Pace.SLOW, True))):
        view = view_of(table.configure(players[0], public=public).state)["table"]
        assert (view["pace"], view["unlisted"]) == in_force


def test_a_name_is_no_way_to_tell_a_partner_ones_cards(world, table, players, django_user_model):
    newcomer, account = players[1], players[2]
    renaming.store_name(newcomer, "Gaivota 101", chosen=False)
    naming.give_account(account, django_user_model.objects.create_user("Eva"), "Eva")
    assert table.start(players[0]).state.match.phase is Phase.PLAYING
    naming.rename(newcomer, "Rui")
    for player in (newcomer, account):
        with refused("in_match"):
            naming.rename(player, "Lead hearts")
    assert [seat.person.name for seat in table.state.seats[:3]] == ["Ana", "Rui", "Eva"]
