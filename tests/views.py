"""A table as a reader is sent it, and commands as a socket would give them."""

from msgspec import json

from games.coach import hints
from games.tables.commands import Actor, AskHint, handle_command
from games.tables.projection import Reader, Views


def view_of(state, player=None):
    return json.decode(json.encode(Views(state).encoded_for(Reader.of(player), revision=0)))


def send(table, player, command, key=None):
    handle_command(Actor(player, "address"), table.id, command, key)
    return table


def ask_hint(table, player):
    return hints.give_hint(Actor(player, "address"), table.id, AskHint(table.state.version), "en")
