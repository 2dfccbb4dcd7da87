"""The alerts that a player can turn off in each of their tournaments."""

from collections.abc import Iterator

from django.db.models import Q

from games.models import Player
from lobby.models import Tournament
from lobby.notifications.switches import Subject

from . import alerts

_SWITCHES = tuple(kind.switch for kind in (alerts.READY, alerts.SOON, alerts.TO_CONFIRM) if kind.switch)


def subjects(player: Player) -> Iterator[Subject]:
    theirs = Q(pk__in=player.followed_entries.values("tournament")) | Q(pk__in=player.entrants.values("tournament"))
    for tournament_id, name, winners in Tournament.objects.filter(theirs, hidden=False).values_list(
        "pk", "name", "winners"
    ):
        if not winners:
            yield Subject(tournament_id, name, _SWITCHES)
