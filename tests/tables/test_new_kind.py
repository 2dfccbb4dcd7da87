"""A new kind of table needs no edit to the gate or the actions. tests/browser/test_new_kind.py plays it on a page."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Match
from games.records import read_record
from games.replays.listing import Search, find_matches
from games.rules import PACK
from games.tables import commands, hooks, policy
from games.tables.actions import absence
from games.tables.state import Phase
from tests import lesson
from tests.matches import finished_match
from tests.views import send, view_of
from tests.world import refused, sign_in_guest


@pytest.fixture
def teacher(monkeypatch):
    monkeypatch.setattr(hooks, "lobby", hooks.lobby)
    yield lesson.install()
    del policy.POLICIES[lesson.LESSON.kind]


@pytest.fixture
def ana(world):
    return world.player("Ana")


@pytest.fixture
def table(world, teacher, ana):
    return world.table(lesson.open_lesson(ana, timezone.now() + timedelta(days=1)).id).connect(ana)


def test_it_plays_its_packs_and_its_purpose_hears_of_the_end(table, teacher):
    assert table.deal.position.hand(0) == PACK[:10]
    table.play_until(lambda state: state.match.phase is Phase.BETWEEN)
    assert (table.state.match.score.games, teacher.heard) == ((0, 4), [])
    table.play_to_end()

    assert teacher.heard == [("trumps", "stopped", 2)]
    match = Match.objects.get()
    assert (match.kind, match.source, match.opener) == ("lesson", "packs", "teacher")
    second = match.deals.get(number=2)
    assert (second.dealer, second.turned) == (0, lesson.PACKS[1].cards[-2:])


def test_a_purpose_that_fails_takes_the_last_card_back_with_it(table, teacher, monkeypatch):
    table.play_until(lambda state: state.match.deal.number == 2 and len(state.match.deal.played) == 39)
    monkeypatch.setattr(teacher, "match_ended", lambda match: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        table.step()
    assert (len(table.deal.played), Match.objects.get().ending) == (39, "")


def test_it_allows_only_what_its_policy_says(world, table, ana):
    assert (table.state.host, view_of(table.state, ana)["you"]["may"]) == (None, ["pause", "text"])
    assert table.act(absence.pause, ana, paused=True).state.paused
    for command in (commands.Stand(), commands.Leave()):
        with refused("not_private"):
            send(table, ana, command)
    with refused("not_host"):
        send(table, ana, commands.Start())
    with refused("seat_taken"):
        send(table, world.player("Rui"), commands.Sit(1))
    table.disconnect(ana)
    world.wait(days=100)
    assert table.state.running


def test_its_replay_is_shut_to_others_until_its_packs_are_no_secret(world, table, ana, client):
    replay = f"/replays/{table.play_to_end().state.match.id}/"
    addresses = [replay, replay + "record/", replay + "review/"]
    assert {client.get(address).status_code for address in addresses} == {403}
    assert client.post(replay + "practice/", {"deal": 1, "card": 0, "seat": 1}).status_code == 403
    assert sign_in_guest(client, ana).get(replay).status_code == 200

    client.cookies.clear()
    world.wait(days=1)
    assert {client.get(address).status_code for address in addresses} == {200}
    assert [bool(proof) for proof in read_record(client.get(replay + "record/").content).proofs] == [False, True]


def test_a_shut_replay_is_in_no_list(world, ana):
    finished_match([ana, None, None, None], visible_from=timezone.now() + timedelta(hours=1))
    searches = (Search(), Search(name="Ana"), Search(player=ana, own=True))
    assert [len(find_matches(search).rows) for search in searches] == [0, 0, 0]
    world.wait(hours=1)
    assert [len(find_matches(search).rows) for search in searches] == [1, 1, 1]


def test_a_guard_that_nobody_answers_does_not_pass(world, ana, monkeypatch):
    monkeypatch.delattr(hooks, "lobby")
    with pytest.raises(AttributeError):
        world.solo_table(ana)
