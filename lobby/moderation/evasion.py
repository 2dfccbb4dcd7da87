"""Neither signing in or out nor deleting oneself sheds a case, a sanction or a leaver's wait."""

from django.utils.crypto import salted_hmac
from django.utils.functional import lazy
from django.utils.translation import gettext

from games.common.refusals import RefusedError
from games.common.text import name_key
from games.models import Player
from games.models.players import NEVER
from games.players.names import given_name
from games.players.sanctions import end_of
from lobby.models.moderation import Decision

from . import cases, leavers
from .log import Kind, in_force


def after_merge(account: Player) -> None:
    """Call once a guest's rows have been moved to an account, in the same transaction."""
    cases.fold(account)
    cases.recount_reports_by(account)


def is_sanctioned(player: Player) -> bool:
    return player.is_banned or player.is_muted or leavers.bar_on(player) is not None


def may_merge(guest: Player, account: Player | None) -> bool:
    """Whether a guest may join an account. On a shared phone they may be two people, so a sanction prevents it."""
    return not (is_sanctioned(guest) or (account and account.is_banned))


def require_may_delete(player: Player) -> None:
    if decision := leavers.bar_on(player):
        raise RefusedError("leaver", lazy(_wait_first, str)(decision), status=403)


def _wait_first(decision: Decision) -> str:
    assert decision.until is not None
    text = gettext("You can delete your data once your wait for leaving matches is over, at %(time)s.")
    return text % end_of(decision.until)


def pass_on_sanctions(player: Player) -> Player | None:
    """For a player who is deleting their data: a new guest who carries any mute or ban in their browser."""
    if not (player.is_banned or player.is_muted):
        return None
    terms = {name: getattr(player, name) for name in ("muted_until", "mute_reason", "banned_until", "ban_reason")}
    heir = Player(seen_at=NEVER, **terms)
    heir.set_name(given_name(), chosen=False)
    heir.save()
    if player.is_account:
        in_force(Kind.BAN).filter(player=player).update(target=_key_of(player.name))
    in_force(Kind.MUTE, Kind.BAN).filter(player=player).update(player=heir)
    return heir


def is_held_by_a_ban(name: str) -> bool:
    """Whether the name belonged to an account that was deleted under a ban which is still in force."""
    return in_force(Kind.BAN).filter(target=_key_of(name)).exists()


def _key_of(name: str) -> str:
    return salted_hmac("sueca.banned-name", name_key(name), algorithm="sha256").hexdigest()[:32]


def before_deletion(player: Player) -> None:
    """An open case keeps the address, which is all that is left to ban."""
    if player.address:
        cases.open_cases().filter(player=player).update(address=player.address)
