"""The queue, driven by hand in the `world`, and through real sockets."""

from games.codes import new_id
from games.models import Presence
from games.sockets import presence
from lobby.matchmaking import tickets
from tests.world import NODE


def open_queue_tab(player):
    socket = Presence(new_id(), node_id=NODE, player=player, holder=str(player.pk))
    presence.arrive(socket)
    tickets.open_tab(socket)
    return socket


def queue_up(*players, pair=None):
    for player in players:
        assert tickets.join(player, "address", pair) is None
        open_queue_tab(player)


def table_of(world, player):
    table_id = tickets.running_table(player)
    return table_id and world.table(table_id)


def names_at(table):
    return [seat.next_person and seat.next_person.name for seat in table.state.seats]


def join_queue(visitor, path="/play/online/"):
    """Do what the button and the queue's page do."""
    assert visitor.post(path).path == "/queue/"
    return visitor.socket("/ws/queue/")


def standing(tab, condition):
    while not condition(message := tab.next("queue")):
        pass
    return message
