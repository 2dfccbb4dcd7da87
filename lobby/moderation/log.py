"""Writing a decision down, and reading which are in force."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.common.refusals import RefusedError
from games.models import Player
from lobby.models.moderation import Case, Decision

Kind = Decision.Kind
_DOUBLE_CLICK = timedelta(seconds=10)


@dataclass(frozen=True)
class Grounds:
    """Who decides, why, and in which case."""

    moderator: User
    reason: str
    case: Case | None = None


def in_force(*kinds: Kind) -> QuerySet[Decision]:
    return Decision.objects.filter(Q(until=None) | Q(until__gt=timezone.now()), kind__in=kinds, undone_at=None)


def may_act_on(moderator: User, player: Player | None) -> bool:
    """Staff answer to a superuser, and nobody judges themselves."""
    user = player.user if player else None
    return user is None or (user.pk != moderator.pk and (moderator.is_superuser or not user.is_staff))


def require_may_act_on(moderator: User, player: Player | None) -> None:
    if not may_act_on(moderator, player):
        raise RefusedError("staff", "Only a superuser can act on staff, and nobody on themselves.", status=403)


def lock(player: Player) -> None:
    """Read the player afresh, and make anyone else who decides about them wait for this transaction."""
    player.refresh_from_db(from_queryset=Player.objects.select_for_update(no_key=True))


def record(kind: Kind, grounds: Grounds, player: Player | None = None, **fields: Any) -> Decision:
    """Log a decision. It is the first step of every moderator's action, inside its transaction."""
    require_may_act_on(grounds.moderator, player)
    if player:
        lock(player)
    same = {"kind": kind, "reason": grounds.reason, "moderator": grounds.moderator, "player": player}
    recent = in_force(kind).filter(created_at__gt=timezone.now() - _DOUBLE_CLICK, case=grounds.case)
    if recent.filter(target=fields.get("target", ""), **same).exists():
        raise RefusedError("done", "You have just done that.")
    return Decision.objects.create(
        moderator_name=grounds.moderator.get_username(),
        case=grounds.case,
        name=player.name if player else grounds.case.name if grounds.case else "",
        **same,
        **fields,
    )
