"""What a muted or banned player is told."""

from datetime import datetime

from django.utils.formats import date_format
from django.utils.functional import lazy
from django.utils.timesince import timeuntil
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from .models import Player
from .models.players import FOREVER
from .refusals import RefusedError


def describe_end(until: datetime | None) -> str:
    if until is None or until >= FOREVER:
        return gettext("for good")
    return gettext("until %(time)s UTC (%(span)s from now)") % {
        "time": date_format(until, "Y-m-d H:i"),
        "span": timeuntil(until),
    }


lazy_end = lazy(describe_end, str)


def require_not_banned(player: Player) -> None:
    if player.is_banned:
        text = _("A moderator has banned you %(until)s. The reason: %(reason)s")
        raise RefusedError("banned", text, status=403, until=lazy_end(player.banned_until), reason=player.ban_reason)


def require_not_muted(player: Player) -> None:
    if player.is_muted:
        text = _("A moderator has muted you %(until)s. The reason: %(reason)s")
        raise RefusedError("muted", text, status=403, until=lazy_end(player.muted_until), reason=player.mute_reason)
