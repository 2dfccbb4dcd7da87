"""Two people of one name, at the table, in its chat and in its replays."""

from django.contrib.auth.models import User

from games.models import Match, Participant
from games.rules import HouseRules
from games.tables import renaming
from games.tables.actions import chat, seating
from lobby.moderation import players
from lobby.moderation.log import Grounds
from lobby.tables import seat_passes


def names_at(table):
    return [seat.next_person and seat.next_person.name for seat in table.state.seats]


def speak(table, player):
    table.act(lambda state, person: chat.say(state, state.people[person.id], None, "Olá"), player)


def speakers(table):
    return [line.name for line in chat.latest_lines(table.state)]


def test_whoever_comes_later_is_numbered_in_the_chat_and_the_replay_too(world, client):
    first, second, third = (world.player(name) for name in ("Maria", "maría", "Maria"))
    table = world.private_table(first).act(seating.sit, first, 3).connect(second, third)
    table.act(seating.sit, second, 1).act(seating.sit, third, 0).configure(first, rules=HouseRules(target=1))
    speak(table, first)
    speak(table, third)
    table.start(first).play_to_end().configure(first, unlisted=False)

    assert names_at(table) == ["Maria (3)", "maría (2)", None, "Maria"]
    assert speakers(table) == ["Maria", "Maria (3)"]
    [row] = client.get("/replays/", {"player": "maria"}).context["page"].rows
    assert [sitter.name for side in row.sides for sitter in side.sitters] == ["Maria (3)", "Rosa", "maría (2)", "Maria"]

    players.reset_name(Grounds(User.objects.create_superuser("chief"), "Rude"), third)
    assert speakers(table)[1] == Participant.objects.get(player=third).name == third.name != "Maria"


def test_the_queue_a_new_nickname_and_the_longest_name_make_no_namesakes(world):
    longest = "Maria da Conceição S"
    table = world.matchmade_table(world.player(longest), world.player(longest), rui := world.player("Rui"), None)
    renaming.store_name(rui, longest)

    called = [longest, "Maria da Conceiç (2)", "Maria da Conceiç (3)"]
    assert names_at(table)[:3] == list(Participant.objects.filter(bot="").values_list("name", flat=True)) == called


def test_the_lines_of_someone_who_left_are_not_taken_for_a_newcomers(world):
    ana, gone, come = (world.player(name) for name in ("Ana", "Maria", "Maria"))
    table = world.private_table(ana, gone)
    speak(table, gone)
    speak(table.act(seating.leave, gone).connect(come).act(seating.sit, come, 1), come)

    assert (names_at(table)[1], speakers(table)) == ("Maria (2)", ["Maria", "Maria (2)"])


def test_carrying_ones_seat_to_another_browser_keeps_the_name(world):
    maria, rui, tablet = (world.player(name) for name in ("Maria", "Rui", "Maria"))
    table = world.private_table(maria, rui)
    seat_passes.use_pass(seat_passes.issue_pass(table.state, maria), tablet, "")
    assert (names_at(table)[0], table.state.seat_of(tablet.pk)) == ("Maria", 0)


def test_namesakes_that_were_stored_without_numbers_are_told_apart(world, client):
    players = world.players(2)
    table = world.private_table(*players).configure(players[0], rules=HouseRules(target=1)).start(players[0])
    table.play_to_end().configure(players[0], unlisted=False)
    Participant.objects.filter(bot="").update(name="Maria")

    assert "Maria (2)" in client.get(f"/replays/{Match.objects.get().replay_id}/").text
    assert "Maria (2)" in client.get("/replays/").text
