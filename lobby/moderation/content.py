"""Hiding a message, a replay or a tournament."""

from contextlib import suppress

from django.db import transaction

from games.common.refusals import RefusedError
from games.models import ChatLine, Match, Player
from games.tables.actions import chat
from games.tables.store import change_table
from lobby.models import Decision, Tournament
from lobby.tournaments import store

from . import notifications
from .log import Grounds, Kind, record


@transaction.atomic
def hide_line(grounds: Grounds, line: ChatLine) -> Decision:
    decision = record(Kind.HIDE_LINE, grounds, line.player, target=str(line.pk))
    if not set_line_hidden(line.pk, hidden=True):
        raise RefusedError("done", "That message is already hidden.")
    notifications.send(decision, [line.player_id])
    return decision


def set_line_hidden(line_id: int, *, hidden: bool) -> bool:
    """Returns whether anything changed."""
    if not ChatLine.objects.filter(pk=line_id, hidden=not hidden).update(hidden=hidden):
        return False
    with suppress(RefusedError):  # its table has closed
        change_table(ChatLine.objects.get(pk=line_id).table_id, chat.announce_change)
    return True


@transaction.atomic
def hide_replay(grounds: Grounds, replay_id: str, player: Player | None = None) -> Decision:
    """`player` is the one to blame, if there is one."""
    decision = record(Kind.HIDE_REPLAY, grounds, player, target=replay_id)
    if not set_replay_hidden(replay_id, hidden=True):
        raise RefusedError("done", "That replay is already hidden, or has been deleted.")
    notifications.send(decision, [decision.player_id])
    return decision


def set_replay_hidden(replay_id: str, *, hidden: bool) -> bool:
    """Returns whether anything changed."""
    return Match.objects.filter(replay_id=replay_id, hidden=not hidden).update(hidden=hidden) > 0


@transaction.atomic
def hide_tournament(grounds: Grounds, tournament: Tournament) -> Decision:
    """Hide a tournament and pause its online play, so that nobody loses for being unable to open it."""
    decision = record(Kind.HIDE_TOURNAMENT, grounds, target=tournament.pk)
    if not set_tournament_hidden(tournament.pk, hidden=True):
        raise RefusedError("done", "That tournament is already hidden, or has been deleted.")
    store.change(tournament.pk, lambda state: setattr(state, "running", False), store.By.SITE)
    notifications.send(decision, tournament.organisers.values_list("player_id", flat=True))
    return decision


def set_tournament_hidden(tournament_id: str, *, hidden: bool) -> bool:
    """Returns whether anything changed."""
    return Tournament.objects.filter(pk=tournament_id, hidden=not hidden).update(hidden=hidden) > 0
