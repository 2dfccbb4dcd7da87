"""Players who keep abandoning matches with strangers: a warning first, then a wait that doubles."""

from datetime import timedelta

from django.utils import timezone
from django.utils.functional import lazy

from games.clock import uptime
from games.common.refusals import RefusedError
from games.models import Match, Player
from lobby.models.moderation import Decision, Walkout

from . import notifications
from .log import Kind, in_force

REMEMBERED = timedelta(days=7)
WARNED_AT = 2
FIRST_WAIT = timedelta(minutes=10)
LONGEST_WAIT = timedelta(days=1)


def count_walkout(match: Match, player_id: int) -> None:
    """A match during which the site failed counts against nobody."""
    outage, player = uptime.last_outage(), Player.objects.filter(pk=player_id).first()
    if player is None or (outage and outage > match.started_at):
        return
    if player.walkouts.filter(replay_id=match.replay_id).exists():
        return
    Walkout.objects.create(player=player, replay_id=match.replay_id)
    count = recent_walkouts(player)
    if count < WARNED_AT:
        return
    decision = Decision.objects.create(
        kind=Kind.WARN_LEAVER if count == WARNED_AT else Kind.BAR_LEAVER,
        reason=f"Left {count} matches with strangers in {REMEMBERED.days} days.",
        player=player,
        name=player.name,
        target=match.replay_id,
        until=None if count == WARNED_AT else timezone.now() + _wait_after(count),
    )
    notifications.send(decision, [player.pk])


def recent_walkouts(player: Player) -> int:
    return player.walkouts.filter(created_at__gt=timezone.now() - REMEMBERED).count()


def _wait_after(count: int) -> timedelta:
    return FIRST_WAIT * min(2.0 ** (count - WARNED_AT - 1), LONGEST_WAIT / FIRST_WAIT)


def bar_on(player: Player) -> Decision | None:
    return in_force(Kind.BAR_LEAVER).filter(player=player).order_by("-until").first()


def require_not_barred(player: Player) -> None:
    waits = in_force(Kind.BAR_LEAVER).filter(player__in=[player.pk, *player.shares_browser_with])
    if decision := waits.order_by("-until").first():
        raise RefusedError("leaver", lazy(notifications.wording_of, str)(decision), status=403)


def forgive(decision: Decision, player: Player) -> None:
    player.walkouts.filter(replay_id=decision.target).delete()
