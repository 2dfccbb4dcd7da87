"""What a player may not do after a moderator's decision, and what they are told."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.functional import lazy
from django.utils.timesince import timeuntil
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.common.refusals import RefusedError
from games.common.text import name_key
from games.common.zones import in_words
from games.models import Player
from games.models.players import FOREVER


def end_of(until: datetime) -> dict[str, str]:
    """The `time` and `span` placeholders of a message. The span is rounded up, so it is never "0 minutes"."""
    return {"time": in_words(until), "span": timeuntil(until + timedelta(seconds=59))}


def ban_message(until: datetime, reason: str) -> str:
    if until >= FOREVER:
        return gettext("A moderator has banned you for good. The reason: %(reason)s") % {"reason": reason}
    text = gettext("A moderator has banned you until %(time)s (%(span)s from now). The reason: %(reason)s")
    return text % {**end_of(until), "reason": reason}


def mute_message(until: datetime, reason: str) -> str:
    if until >= FOREVER:
        return gettext("A moderator has muted you for good. The reason: %(reason)s") % {"reason": reason}
    text = gettext("A moderator has muted you until %(time)s (%(span)s from now). The reason: %(reason)s")
    return text % {**end_of(until), "reason": reason}


def require_not_banned(player: Player) -> None:
    if player.banned_until and player.is_banned:
        raise RefusedError("banned", lazy(ban_message, str)(player.banned_until, player.ban_reason), status=403)
    require_browser_not_banned(player.shares_browser_with)


def require_browser_not_banned(player_ids: Sequence[int]) -> None:
    """Refuse a browser that a banned player used. It may be shared, so the message gives no name or reason."""
    if player_ids and Player.objects.filter(pk__in=player_ids, banned_until__gt=timezone.now()).exists():
        text = _(
            "Someone who used this browser is banned. Until that ends, nobody can play here. "
            "Other accounts still work on other devices."
        )
        raise RefusedError("banned", text, status=403)


def require_not_muted(player: Player) -> None:
    if player.muted_until and player.is_muted:
        raise RefusedError("muted", lazy(mute_message, str)(player.muted_until, player.mute_reason), status=403)
    others = player.shares_browser_with
    if others and Player.objects.filter(pk__in=others, muted_until__gt=timezone.now()).exists():
        text = _("Someone who used this browser is muted. Until that ends, nobody can write here.")
        raise RefusedError("muted", text, status=403)


def require_not_withdrawn(player: Player, name: str) -> None:
    if player.withdrawn_name_key and name_key(name) == player.withdrawn_name_key:
        raise RefusedError("bad_name", _("A moderator took that nickname away. Please pick another."))
