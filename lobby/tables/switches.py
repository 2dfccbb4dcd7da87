"""The alerts that a member can turn off at each of their tables."""

from collections.abc import Iterator

from django.utils.translation import gettext

from games.models import Player
from lobby.notifications.switches import Subject

from . import calls, evening_alerts, noticeboards, turn_alerts
from .members import members_of

_SWITCHES = (calls.SWITCH, evening_alerts.SWITCH, turn_alerts.SWITCH)


def subjects(player: Player) -> Iterator[Subject]:
    for family, member in members_of(player):
        others = [each.name for each in family.members if each != member and each.name]
        if others and not member.removed:
            title = noticeboards.board_of(family.table_id).name
            yield Subject(
                family.table_id, title or gettext("With %(names)s") % {"names": ", ".join(others[:3])}, _SWITCHES
            )
