"""A tournament that is run again, and the founder's link, which outlasts any cookie."""

import re
from collections import Counter
from collections.abc import Collection

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from msgspec.structs import replace

from games.codes import new_secret
from games.models import Player
from lobby.models import Follower, Organiser, Series, Tournament

from . import store
from .engine import entries
from .engine.state import State


def series_of(tournament: Tournament) -> Series:
    assert tournament.series is not None  # `store.create` gives it one
    return tournament.series


def editions_of(tournament: Tournament) -> list[tuple[Tournament, str]]:
    """The latest first, with their titles. A year tells apart those of one name. Empty unless there are several."""
    if tournament.series_id is None:
        return []
    found = list(_editions(tournament.series_id).filter(hidden=False).only("name", "winners", "created_at"))
    names = Counter(each.name for each in found)
    titles = (f"{each.name} ({each.created_at.year})" if names[each.name] > 1 else each.name for each in found)
    return list(zip(found, titles, strict=True)) if len(found) > 1 else []


def next_name(name: str) -> str:
    """
    >>> [next_name(name) for name in ("Liga 2026", "Liga 2026/27", "9.º Torneio", "Festa")]
    ['Liga 2027', 'Liga 2027/28', '10.º Torneio', 'Festa']
    """
    numbers = r"\b20\d\d\b|(?<=20\d\d[/-])\d\d\b|\b\d{1,3}(?=\.?[ºª°])"
    return re.sub(numbers, lambda number: str(int(number[0]) + 1), name)


@transaction.atomic
def run_again(tournament: Tournament, name: str, pairs: Collection[int], organiser: Player) -> Tournament:
    """The next edition, with the same rules and organisers. Those who followed a pair that plays again still do."""
    progress, series = store.progress_of(tournament), series_of(tournament)
    old = progress.state
    store.announce(tournament.pk, **store.summary_of(progress, timezone.now()))
    edition = store.create(name, old.regulation, organiser, series)
    if tournament.organisers.filter(founder=True).exists():
        edition.organisers.all().delete()
        desks = tournament.organisers.values_list("player", "founder")
        Organiser.objects.bulk_create(
            Organiser(tournament=edition, player_id=id_, founder=is_one) for id_, is_one in desks
        )
    again = [id_ for id_ in old.entries if id_ in pairs]

    def enter_again(state: State) -> None:
        state.zone = old.zone
        entries.add(state, [replace(old.entries[id_], group=0, withdrawn=None) for id_ in again], store.CHANCE)

    store.change(edition.pk, enter_again, store.By.DESK, organiser)
    new = store.progress_of(store.find(edition.pk)).state.entries
    ids = dict(zip(again, new, strict=True))
    followers = tournament.followers.filter(entry__in=ids).values_list("player", "entry")
    Follower.objects.bulk_create(
        Follower(tournament=edition, player_id=id_, entry=ids[entry]) for id_, entry in followers
    )
    people = {was: now for id_ in again for was, now in zip(old.entries[id_].people, new[ids[id_]].people, strict=True)}
    for person, player in tournament.entrants.filter(person__in=people, player__isnull=False).values_list(
        "person", "player"
    ):
        edition.entrants.filter(person=people[person]).update(player=player)
    return edition


@transaction.atomic
def admit_founder(series: Series, player: Player) -> None:
    for edition in _editions(series.pk).only("id"):
        Organiser.objects.update_or_create(tournament=edition, player=player, defaults={"founder": True})
    Series.objects.filter(pk=series.pk).update(link_kept=True)


@transaction.atomic
def replace_founders_link(series: Series, founder: Player) -> None:
    """Whoever else had come in by the old link loses the desk of every edition."""
    Series.objects.filter(pk=series.pk).update(code=new_secret(), link_kept=False)
    Organiser.objects.filter(tournament__series=series, founder=True).exclude(player=founder).delete()


def latest_of(series: Series) -> Tournament | None:
    return _editions(series.pk).only("id").first()


def _editions(series_id: int) -> QuerySet[Tournament]:
    return Tournament.objects.filter(series=series_id).order_by("-edition")
