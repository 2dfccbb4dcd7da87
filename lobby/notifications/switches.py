"""A player's switches: one for each kind of alert, at each of their tables and tournaments."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from django.utils.functional import Promise

from games.models import Player
from lobby.models import Silence

from . import outbox
from .outbox import Switch


class Subject(NamedTuple):
    id: str  # blank for alerts that are about no table or tournament
    title: Promise | str
    switches: tuple[Switch, ...]


Source = Callable[[Player], Iterable[Subject]]

SOURCES: list[Source] = []  # `sueca_site.wiring` lists them


def install(*sources: Source) -> None:
    SOURCES[:] = sources


def of(player: Player) -> list[tuple[Subject, list[tuple[Switch, bool]]]]:
    """Each subject with its switches, and whether each is on."""
    off = set(player.silences.values_list("subject", "switch"))
    subjects = [subject for source in SOURCES for subject in source(player)]
    return [(each, [(switch, (each.id, switch.name) not in off) for switch in each.switches]) for each in subjects]


def turn(player: Player, subject: str, name: str, *, on: bool) -> bool:
    """Returns False if the player has no such switch. Turning one off also drops what waits to be sent."""
    if (subject, name) not in {(each.id, switch.name) for each, switches in of(player) for switch, _on in switches}:
        return False
    if on:
        player.silences.filter(subject=subject, switch=name).delete()
    else:
        Silence.objects.get_or_create(player=player, subject=subject, switch=name)
        kinds = [kind.name for kind in outbox.KINDS.values() if kind.switch and kind.switch.name == name]
        player.notifications.filter(kind__in=kinds, topic__startswith=subject).delete()
    return True
