"""Real threads, each with its own connection."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from games.common.refusals import RefusedError
from games.models import ChatLine
from games.tables.actions import chat, seating

pytestmark = pytest.mark.django_db(transaction=True)


def race(work, items):
    """What each call was refused with, or None."""

    def attempt(item):
        try:
            work(item)
        except RefusedError as refusal:
            return refusal.code
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        return list(threads.map(attempt, items))


def test_of_many_racing_for_a_seat_one_gets_it(world):
    table = world.private_table(world.player("Host"))
    players = [world.player(f"Friend {number}") for number in range(12)]
    outcomes = race(lambda player: table.act(seating.sit, player, 2), players)
    assert sorted(outcomes, key=str) == [None] + ["seat_taken"] * 11
    assert table.state.seats[2].person.id == players[outcomes.index(None)].pk


def test_racing_transactions_all_land_and_none_twice(world):
    friends = world.players()
    table = world.private_table(*friends)
    outcomes = race(lambda number: table.act(chat.say, friends[number % 4], None, str(number)), range(24))
    assert outcomes == [None] * 24
    assert sorted(map(int, ChatLine.objects.values_list("text", flat=True))) == list(range(24))
    assert table.state.chat == 24
