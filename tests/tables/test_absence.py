from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import ChatLine, Match, Node, Player, Presence, Table
from games.rules import HouseRules
from games.tables import hooks
from games.tables.actions import absence, chat, playing, seating
from games.tables.jobs import tick
from games.tables.state import Person
from tests.views import view_of
from tests.world import refused


@pytest.fixture
def friends(world):
    return world.players()


@pytest.fixture
def table(world, friends):
    table = world.private_table(*friends).configure(friends[0], rules=HouseRules(target=10))
    return table.start(friends[0]).play_to_turn_of(1)


@pytest.fixture
def timed(world, friends):
    return world.matchmade_table(*friends).play_to_turn_of(1)


@pytest.fixture
def leavers(monkeypatch):
    found = []
    noting = replace(hooks.lobby, seat_abandoned=lambda _match, player_id: found.append(player_id))
    monkeypatch.setattr(hooks, "lobby", noting)
    return found


def test_with_no_clock_a_table_waits_for_ever(world, table):
    played = table.deal.played
    world.wait(days=2)
    assert table.deal.played == played


def test_a_timeout_plays_one_card_and_a_second_marks_the_seat_away(world, timed, friends):
    count = len(timed.deal.played)
    world.wait(seconds=29)
    assert len(timed.deal.played) == count
    world.wait(seconds=4)
    assert (timed.deal.by_bot, timed.state.seats[1].away) == (timed.deal.played[count:], False)
    assert len(timed.deal.by_bot) == 1
    timed.play_to_turn_of(1)
    world.wait(seconds=33)
    assert timed.state.seats[1].away
    timed.play_to_turn_of(1)
    world.wait(seconds=2)
    assert len(timed.deal.by_bot) >= 3
    assert timed.disconnect(friends[1]).connect(friends[1]).state.seats[1].away
    assert not timed.act(absence.come_back, friends[1]).state.seats[1].away


def test_only_timeouts_in_a_row_count(world, timed):
    world.wait(seconds=33)
    timed.play_to_turn_of(1).step()
    timed.play_to_turn_of(1)
    world.wait(seconds=33)
    assert not timed.state.seats[1].away


def test_a_card_that_loses_the_race_with_its_timeout_is_refused(world, timed, friends):
    card, version = timed.deal.position.legal[-1], timed.state.version
    world.wait(seconds=33)
    with refused("stale"):
        timed.act(playing.play_card, friends[1], card, version)


def test_after_an_outage_the_player_has_the_whole_turn_again(world, timed):
    played = timed.deal.played
    world.outage(minutes=10)
    world.wait(seconds=29)
    assert timed.deal.played == played
    world.wait(seconds=4)
    assert len(timed.deal.played) == len(played) + 1


def test_nobody_times_out_while_a_web_process_is_silent(world, timed):
    played = timed.deal.played
    Node.objects.create(id="killed", renewed_at=timezone.now())
    world.skip_to(Table.objects.get().due_at)
    tick(timed.id)
    assert timed.deal.played == played


def test_the_players_of_a_killed_server_are_shown_as_disconnected(world, table, friends):
    Presence.objects.filter(player=friends[2]).update(node=Node.objects.create(id="killed", renewed_at=timezone.now()))
    version = table.state.version
    world.wait(seconds=11)
    world.run("leases")
    assert (list(table.state.absent), table.state.version) == ([friends[2].pk], version)


def test_after_an_outage_a_server_has_time_to_renew_its_lease(world, table, friends):
    Presence.objects.filter(player=friends[2]).update(node=Node.objects.create(id="slow", renewed_at=timezone.now()))
    world.outage(seconds=12)
    world.wait(seconds=4)
    world.run("leases")
    assert not table.state.absent
    world.wait(seconds=2)
    world.run("leases")
    assert list(table.state.absent) == [friends[2].pk]


def test_a_second_tab_keeps_a_player_present(table, friends):
    first = Presence.objects.get(player=friends[1])
    table.connect(friends[1])
    first.delete()
    assert not table.disconnect(friends[0]).connect(friends[0]).state.absent


def test_a_bot_may_stand_in_after_half_a_minute_until_the_owner_returns(world, table, friends):
    with refused("not_absent"):
        table.act(absence.let_bot_stand_in, friends[0], 1)
    table.disconnect(friends[1])
    with refused("too_soon"):
        table.act(absence.let_bot_stand_in, friends[0], 1)
    world.wait(seconds=30)
    table.act(absence.let_bot_stand_in, friends[0], 1)
    world.wait(seconds=1)
    assert table.deal.by_bot
    seat = table.connect(friends[1]).state.seats[1]
    assert (seat.person, seat.away) == (Person.of(friends[1]), False)


def test_a_claim_needs_everyone_present_and_gives_only_the_seat(world, table, friends):
    again = world.player("Ana again")
    table.disconnect(friends[0], friends[3])
    world.wait(seconds=30)
    table.connect(again).act(absence.claim_seat, again, 0)
    with refused("not_seated"):
        table.act(absence.vote, again, agree=True)
    assert table.act(absence.vote, friends[1], agree=True).state.seat_of(again.pk) is None
    state = table.act(absence.vote, friends[2], agree=True).state
    assert state.seats[0].person == Person.of(again)
    assert state.host.id != again.pk
    assert view_of(state, again)["you"]["hand"] == list(table.deal.position.hand(0))
    assert view_of(state, friends[0])["you"]["hand"] == []


@pytest.mark.parametrize("gone_first", [False, True])
def test_a_moments_absence_is_no_consent_but_half_a_minutes_blocks_no_claim(world, table, friends, gone_first):
    ana, rui, eva, ze = friends
    again = world.player("Rui again")
    table.disconnect(rui, *[ze] * gone_first).connect(again).act(absence.claim_seat, again, 1)
    table.act(absence.vote, ana, agree=True).act(absence.vote, eva, agree=True).disconnect(ze)
    world.wait(seconds=29)
    table.connect(ze)
    world.wait(seconds=45)
    assert (table.state.voters, table.state.seat_of(again.pk)) == ([ze.pk], None)
    table.disconnect(ze)
    world.wait(seconds=30)
    assert table.state.seat_of(again.pk) == 1


@pytest.mark.parametrize(("agreeing", "seat"), [(1, 3), (0, None)])
def test_an_open_page_with_nobody_at_it_holds_a_claim_up_for_two_minutes(world, table, friends, agreeing, seat):
    again = world.player("Zé again")
    table.disconnect(friends[3]).connect(again).act(absence.claim_seat, again, 3)
    for friend in friends[:agreeing]:
        table.act(absence.vote, friend, agree=True)
    world.wait(seconds=119)
    assert table.state.voters == [friend.pk for friend in friends[agreeing:3]]
    world.wait(seconds=1)
    assert (table.state.claim, table.state.seat_of(again.pk)) == (None, seat)


def test_the_open_page_of_someone_who_has_walked_off_blocks_no_claim(world, friends):
    ana, rui, eva = friends[:3]
    table = world.private_table(ana, rui, eva).configure(ana, clock=15, rules=HouseRules(target=10)).start(ana)
    for _ in range(2):
        table.play_to_turn_of(2)
        world.skip_to(Table.objects.get().due_at)
        tick(table.id)
    again = world.player("Rui again")
    table.act(absence.pause, ana, paused=True).disconnect(rui).connect(again).act(absence.claim_seat, again, 1)
    table.act(absence.vote, ana, agree=True)
    world.wait(seconds=29)
    assert table.state.voters == [eva.pk]
    world.wait(seconds=1)
    assert table.state.seat_of(again.pk) == 1


@pytest.mark.parametrize(("forced", "back"), [(True, False), (False, True)])
def test_only_a_last_card_that_the_person_played_brings_them_back(timed, friends, forced, back):
    timed.disconnect(friends[1]).play_until(lambda table: len(table.match.deal.played) >= 36)
    timed.play_to_turn_of(1).connect(friends[1])
    timed.act(playing.play_card, friends[1], timed.deal.position.legal[0], timed.state.version, forced=forced)
    assert (timed.state.seats[1].away, timed.deal.position.hand(1)) == (not back, ())


def test_a_claim_ends_on_one_no_or_when_the_owner_returns(world, table, friends):
    stranger = world.player("Stranger")
    table.disconnect(friends[1]).connect(stranger).act(absence.claim_seat, stranger, 1)
    assert table.act(absence.vote, friends[2], agree=False).state.claim is None
    assert table.act(absence.claim_seat, stranger, 1).connect(friends[1]).state.claim is None


def test_a_claim_is_granted_when_its_last_voter_gives_up_their_seat(world, table, friends):
    again = world.player("Rui again")
    table.disconnect(friends[1], friends[3]).connect(again).act(absence.claim_seat, again, 1)
    world.wait(seconds=30)
    table.act(absence.vote, friends[0], agree=True).act(seating.stand, friends[2])
    world.wait(seconds=1)
    assert (table.state.claim, table.state.seat_of(again.pk)) == (None, 1)


def test_the_claim_of_a_host_without_a_seat_outlasts_someone_reconnecting(world, friends):
    host = friends[0]
    table = world.private_table(*friends).act(seating.stand, host).disconnect(friends[1], friends[3])
    table.act(absence.claim_seat, host, 1).connect(friends[3])
    assert table.state.voters == [friends[2].pk, friends[3].pk]


def test_no_seat_is_claimed_unwitnessed_or_by_someone_who_saw_another_hand(world, table, friends):
    table.disconnect(friends[1]).act(seating.stand, friends[2])
    with refused("seen_other_hand"):
        table.act(absence.claim_seat, friends[2], 1)
    stranger = world.player("Stranger")
    table.connect(stranger).act(absence.claim_seat, stranger, 1).disconnect(*friends)
    world.wait(seconds=30)
    assert (table.state.claim, table.state.seat_of(stranger.pk)) == (None, None)
    with refused("nobody_present"):
        table.act(absence.claim_seat, stranger, 1)


def test_with_nobody_connected_bots_stop_and_the_match_waits_thirty_days(world):
    ana = world.player("Ana")
    table = world.solo_table(ana).play_to_turn_of(1).disconnect(ana)
    played = table.deal.played
    world.wait(days=29)
    assert table.deal.played == played
    table.connect(ana)
    world.wait(seconds=5)
    assert len(table.deal.played) > len(played)
    played = table.disconnect(ana).deal.played
    world.wait(days=30)
    assert table.state.closed
    assert (Match.objects.get().ending, Match.objects.get().deals.get().played) == ("abandoned", " ".join(played))


def test_an_empty_table_of_strangers_closes_and_bots_finish_only_a_rated_match(world, friends, leavers):
    rated = world.matchmade_table(*friends).play_to_turn_of(0).disconnect(*friends)
    casual = world.matchmade_table(*friends[:3], None).play_to_turn_of(0).disconnect(*friends)
    world.outage(minutes=20)
    world.wait(minutes=4.9)
    assert not rated.state.closed
    world.wait(seconds=10)
    assert (rated.state.closed, casual.state.closed, leavers) == (True, True, [])
    assert dict(Match.objects.values_list("table_id", "ending")) == {rated.id: "won", casual.id: "abandoned"}


def test_leaving_is_counted_only_when_it_strands_strangers(world, table, friends, leavers):
    table.act(seating.leave, friends[2])
    world.matchmade_table(friends[0], friends[1], None, None).act(seating.leave, friends[1]).act(
        seating.leave, friends[0]
    )
    assert leavers == [friends[1].pk]


def test_carrying_a_rated_seat_to_a_new_guest_does_not_dodge_the_count(world, timed, friends, leavers):
    throwaway = world.player("Throwaway")
    timed.act(seating.carry, friends[1], Person.of(throwaway)).act(seating.leave, throwaway)
    assert leavers == [friends[1].pk, throwaway.pk]


def test_staying_away_to_the_end_is_leaving(world, timed, friends, leavers):
    timed.disconnect(friends[1]).play_to_end()
    assert leavers == [friends[1].pk]
    assert Match.objects.get(table_id=timed.id).participants.get(left=True).player == friends[1]


def test_unused_tables_guests_and_chat_are_cleared_away_in_their_time(world, table, friends):
    passer_by = world.player("Passer-by")
    table.act(chat.say, friends[0], None, "Até sexta").disconnect(*friends)
    world.wait(days=31)
    world.run("cleanup")
    assert not ChatLine.objects.exists()
    assert not Player.objects.filter(pk=passer_by.pk).exists()
    assert (table.state.closed, table.state.match.ending) == (False, "abandoned")
    world.skip_to(Table.objects.get().used_at + timedelta(days=364))
    world.run("cleanup")
    assert (Table.objects.count(), Player.objects.count()) == (1, 4)
    world.wait(days=10)
    world.run("cleanup")
    assert (Table.objects.count(), Player.objects.count(), Match.objects.count()) == (0, 0, 1)
