"""A guest signs in to an account that already exists."""

import pytest
from django.contrib.auth.models import User

from games.models import Habits, Participant, Player
from games.models.players import FOREVER
from games.tables.actions import chat, hosting, seating
from games.tables.line import waiting
from games.tables.state import Phase
from lobby.accounts import history
from lobby.matchmaking import avoiding, pairs
from lobby.models import Avoidance, Case, Rating, SeatPass, Ticket, Tournament, Walkout
from tests.matches import finished_match
from tests.queueing import names_at, queue_up
from tests.world import refused, sign_in_guest


@pytest.fixture
def guest(world, client):
    player = world.player("Guest")
    sign_in_guest(client, player)
    return player


def test_the_seat_and_the_hand_are_kept_and_the_rating_goes_to_the_account(world, guest, account, sign_in):
    table = world.matchmade_table(guest, *world.players(3)).play_to_turn_of(0)
    deal = table.deal
    sign_in()
    assert not Player.objects.filter(pk=guest.pk).exists()
    assert (table.state.seat_of(account.pk), table.deal.position) == (0, deal.position)
    table.connect(account).play_to_end()
    assert list(Participant.objects.filter(seat=0).values_list("player", "name", "left")) == [
        (account.pk, "João", False)
    ]
    assert Rating.objects.get(player=account).matches == 1


def test_a_host_stays_the_host_and_keeps_their_chat(world, guest, account, sign_in):
    table = world.private_table(guest, world.player("Rui")).act(chat.say, guest, None, "Olá")
    sign_in()
    assert table.connect(account).state.host.id == account.pk
    assert account.chat_lines.get().text == "Olá"
    assert account.memberships.get().involved


def test_an_account_that_was_only_watching_gets_the_guests_seat(world, guest, account, sign_in):
    table = world.private_table(account, guest).act(seating.stand, account)
    sign_in()
    assert names_at(table) == [None, "João", None, None]
    assert account.memberships.get().involved


def test_an_account_that_only_waits_for_a_seat_gets_the_one_that_the_guest_plays(world, guest, account, sign_in):
    table = world.private_table(guest).start(guest).connect(account).act(seating.sit, account, 2)
    sign_in()
    assert names_at(table) == ["João", None, None, None]
    assert not Participant.objects.filter(left=True).exists()


def test_with_both_at_one_rated_table_the_account_keeps_one_seat_and_no_walkout(world, guest, account, sign_in):
    ana, rui = world.players(2)
    table = world.matchmade_table(account, guest, ana, rui).play_to_turn_of(1)
    sign_in()
    assert names_at(table) == ["João", None, "Ana", "Rui"]
    table.play_to_end()
    assert [change.won for change in account.rating_changes.all()] == [table.state.match.winner == 0]
    assert list(account.participations.values_list("seat", "left")) == [(0, False)]
    assert not account.walkouts.exists()


def test_the_rating_is_what_the_account_would_have_had_from_all_those_matches(world, guest, account, sign_in):
    twin = world.player("Twin")
    for player, winner in ((account, 0), (guest, 1), (guest, 1), (account, 0), (guest, 0)):
        for who in (player, twin):
            finished_match([who, *world.players(3)], winner)
        world.wait(minutes=20)
    sign_in()
    figures = ("mu", "sigma", "matches", "wins")
    assert Rating.objects.values(*figures).get(player=account) == Rating.objects.values(*figures).get(player=twin)
    assert account.participations.count() == 5


def test_blocks_in_both_directions_follow_without_doubles_or_a_block_on_oneself(world, guest, account, sign_in):
    ana, rui, eva = world.players(3)
    for one, other in ((guest, ana), (account, ana), (guest, rui), (eva, guest), (guest, account)):
        avoiding.set_avoidance(one, other, "block", on=True)
    sign_in()
    assert sorted(Avoidance.objects.values_list("player__name", "other__name")) == [
        ("Eva", "João"),
        ("João", "Ana"),
        ("João", "Rui"),
    ]


def test_whatever_else_points_at_the_guest_follows(world, guest, account, sign_in):
    pair = pairs.open_pair(guest)
    pairs.accept(pair, account)
    queue_up(guest)
    SeatPass.objects.create(table_id=world.solo_table(guest).id, player=guest, expires_at=FOREVER)
    Walkout.objects.create(player=guest)
    Case.objects.create(player=guest)
    sign_in()
    pair.refresh_from_db()
    assert (pair.inviter, pair.partner) == (account, None)
    assert {model.objects.get().player for model in (Ticket, SeatPass, Walkout, Case)} == {account}


def test_a_tournaments_creator_stays_its_founder_in_an_account_that_only_helps(guest, account, sign_in):
    tournament = Tournament.objects.create()
    tournament.organisers.create(player=guest, founder=True)
    tournament.organisers.create(player=account)
    sign_in()
    assert list(tournament.organisers.values_list("player", "founder")) == [(account.pk, True)]


def test_the_first_answer_to_a_puzzle_stays_and_habits_fill_each_others_gaps(world, guest, account, sign_in):
    for player, solved in ((guest, True), (account, False)):
        player.puzzle_answers.create(puzzle="a", solved=solved, difficulty=1)
        world.wait(minutes=1)
    Habits.objects.create(player=guest, level="master", preferences={"theme": "dark", "deck": "four"})
    Habits.objects.create(player=account, language="en", preferences={"theme": "light"})
    sign_in()
    assert account.puzzle_answers.get().solved
    assert list(Habits.objects.values_list("level", "language", "preferences")) == [
        ("master", "en", {"theme": "light", "deck": "four"})
    ]


def test_a_seat_beats_a_place_in_the_line(world, guest, account, sign_in):
    table = world.private_table(guest, *world.players(3)).connect(account).act(waiting.join_line, account)
    sign_in()
    assert (table.state.seat_of(account.pk), table.state.line.people) == (0, [])


def test_every_model_with_one_row_for_each_player_has_been_thought_through(account):
    """A new one needs a rule in `lobby.accounts.duplicates`, unless either row will do."""
    unique = {
        rows.model.__name__
        for relation, rows in history.rows_of(account)
        if relation.one_to_one
        or any(relation.field.name in getattr(each, "fields", ()) for each in rows.model._meta.constraints)
    }
    with_a_rule = {"Organiser", "Entrant", "Habits", "MemberPlayer", "PuzzleAnswer", "OwnPuzzle"}
    worked_out_again = {"Membership", "Attempt", "Week", "Rating"}
    either_will_do = {"Avoidance", "Follower", "Ticket", "Outcome", "RatingChange", "Silence", "Standby"}
    assert unique == with_a_rule | worked_out_again | either_will_do


def test_signing_in_is_no_way_back_to_a_table_that_removed_the_guest(world, guest, account, sign_in):
    host = world.player("Host")
    table = world.private_table(host, guest).configure(host, public=True).act(hosting.remove, host, 1)
    sign_in()
    with refused("barred"):
        table.act(seating.sit, account, 1)


def test_a_guest_who_signs_in_as_a_new_admin_becomes_that_admins_player(world, guest, client):
    admin = User.objects.create_superuser("Chefe", password="sete de copas")
    table = world.solo_table(guest).play_until(lambda state: state.match.phase is Phase.PLAYING)
    client.post("/admin/login/", {"username": "Chefe", "password": "sete de copas"})
    assert Player.objects.get().user == admin
    assert names_at(table)[0] == "Chefe"
