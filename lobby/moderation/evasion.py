"""Neither signing in nor deleting oneself sheds a case, a sanction or a leaver's wait."""

from django.utils.functional import lazy
from django.utils.translation import gettext

from games.models import Player
from games.players.sanctions import end_of
from games.refusals import RefusedError
from lobby.models.moderation import Decision

from . import cases, leavers, players
from .log import Kind, in_force


def after_merge(account: Player) -> None:
    """Call once a guest's rows have been moved to an account, in the same transaction."""
    cases.fold(account)
    cases.recount_reports_by(account)
    if in_force(Kind.MUTE, Kind.BAN).filter(player=account).exists():
        players.apply_sanctions(account)


def require_may_delete(player: Player) -> None:
    if decision := leavers.bar_on(player):
        raise RefusedError("leaver", lazy(_wait_first, str)(decision), status=403)


def _wait_first(decision: Decision) -> str:
    assert decision.until is not None
    text = gettext("You can delete your data once your wait for leaving matches is over, at %(time)s.")
    return text % end_of(decision.until)


def before_deletion(player: Player) -> None:
    """An open case keeps the address, which is all that is left to ban."""
    if player.address:
        cases.open_cases().filter(player=player).update(address=player.address)
