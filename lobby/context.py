"""What every template is given."""

import json
from collections.abc import Callable
from functools import cache
from typing import Any

from django.db import Error
from django.http import HttpRequest

from games.common.pages import site_url
from games.players.habits import preferences_of
from games.players.identity import player_of

from .moderation import site_wide
from .notifications import devices
from .notifications.pages import unread
from .offline import copy


def site(request: HttpRequest) -> dict[str, Any]:
    reader = cache(lambda: player_of(request))
    return {
        "site_url": site_url(request),
        "release": copy.release(),
        "for_copy": copy.is_for_copy(request),
        "site_notice": None if copy.is_for_copy(request) else _when_shown(site_wide.site_notice),
        "notifications": _when_shown(lambda: unread(player) if (player := reader()) else []),
        "subscribed": _when_shown(lambda: devices.SESSION_KEY in request.session),
        "preferences": _when_shown(lambda: json.dumps(preferences_of(player.pk)) if (player := reader()) else ""),
    }


def _when_shown(query: Callable[[], object]) -> Callable[[], object]:
    """Run only if the template asks, and never break the page that says the database is down."""

    @cache
    def answer() -> object:
        try:
            return query()
        except Error:
            return None

    return answer
