"""Taking a decision back. The log keeps both it and its undoing."""

from django.db import transaction
from django.utils import timezone

from games.common.refusals import RefusedError
from lobby.models.moderation import Decision

from . import cases, content, leavers, notifications, players, site_wide, tables
from .log import Grounds, Kind, lock, require_may_act_on

FINAL = (Kind.CLOSE_TABLE, Kind.RETRY_TABLE, Kind.RESET_TABLE, Kind.REVOKE_INVITE, Kind.MAKE_OWNER)


def can_undo(decision: Decision) -> bool:
    over = decision.until is not None and decision.until <= timezone.now()
    return not (decision.undone_at or over or decision.kind in FINAL)


@transaction.atomic
def undo(grounds: Grounds, decision: Decision) -> None:
    require_may_act_on(grounds.moderator, decision.player)
    if decision.player:
        lock(decision.player)
    undoing = {
        "undone_at": timezone.now(),
        "undone_by": grounds.moderator.get_username(),
        "undo_reason": grounds.reason,
    }
    if not can_undo(decision) or not Decision.objects.filter(pk=decision.pk, undone_at=None).update(**undoing):
        raise RefusedError("done", "This cannot be undone: it is final, over or undone already.")
    notifications.withdraw(decision)
    _reverse(decision)


def _reverse(decision: Decision) -> None:
    """Reverse a decision's effect. Other kinds of decision end just by being marked undone."""
    match decision.kind, decision.player:
        case Kind.DISMISS, _ if decision.case:
            cases.reopen(decision.case)
        case Kind.HIDE_LINE, _:
            content.set_line_hidden(int(decision.target), hidden=False)
        case Kind.HIDE_REPLAY, _:
            content.set_replay_hidden(decision.target, hidden=False)
        case Kind.CLEAR_WORDS, _:
            tables.restore_words(decision)
        case Kind.HIDE_TOURNAMENT, _:
            content.set_tournament_hidden(decision.target, hidden=False)
        case Kind.STOP, _:
            site_wide.announce_restart()
        case Kind.MUTE | Kind.BAN, player if player:
            players.apply_sanctions(player)
        case Kind.RESET_NAME, player if player:
            players.restore_name(decision, player)
        case Kind.REMOVE, player if player:
            tables.readmit(decision.target, player)
        case Kind.WARN_LEAVER | Kind.BAR_LEAVER, player if player:
            leavers.forgive(decision, player)
