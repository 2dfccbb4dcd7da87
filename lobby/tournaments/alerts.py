"""What a pair is told: its table is ready, its encounter is near or has moved, or there is a result to confirm."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date, timedelta

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from msgspec import convert, to_builtins

from lobby.models import Notification, Tournament
from lobby.notifications import outbox
from lobby.notifications.outbox import AtNight, Details, Kind, Switch

from .engine import schedule
from .engine.progress import Encounter, TournamentProgress
from .engine.state import State, When
from .wording import when_in_words

_TO_SIT_DOWN = timedelta(minutes=15)
_NEWS_FOR = timedelta(days=3)


def _with_time(details: Details) -> Details:
    return {**details, "when": when_in_words(convert(details["when"], When))}


def _ready(details: Details) -> str:
    return (
        gettext("Table %(table)s, against %(them)s.") % details
        if "table" in details
        else gettext("Your table is ready")
    )


READY = Kind("table ready", _ready, switch=Switch("ready", _("Our table is ready")), at_night=AtNight.SOUNDS)
DATES = Switch("dates", _("An encounter is near, or moves"))
SOON = Kind("encounter soon", lambda details: gettext("Against %(them)s: %(when)s") % _with_time(details), switch=DATES)
MOVED = Kind(
    "encounter moved",
    lambda details: gettext("A change. Against %(them)s: %(when)s") % _with_time(details),
    switch=DATES,
)
TO_CONFIRM = Kind(
    "result to confirm",
    lambda details: gettext("Is this result right? %(result)s") % details,
    switch=Switch("confirm", _("There is a result to confirm")),
)


def players_by_entry(tournament: Tournament, state: State) -> dict[int, set[int]]:
    """Each pair's followers, and those who have taken up its personal links."""
    found = defaultdict(set)
    for entry, player in tournament.followers.values_list("entry", "player"):
        found[entry].add(player)
    taken = dict(tournament.entrants.filter(player__isnull=False).values_list("person", "player"))
    for entry, pair in state.entries.items():
        found[entry].update(taken[person] for person in pair.people if person in taken)
    return {entry: players for entry, players in found.items() if players}


def online_table_ready(tournament_id: str, table_id: str, players: Iterable[int]) -> None:
    details, path = (
        {"title": Tournament.objects.only("name").get(pk=tournament_id).name},
        reverse("table", args=[table_id]),
    )
    outbox.send(READY, players, tournament_id, details, path=path, expires_at=timezone.now() + _TO_SIT_DOWN)


def changed(tournament: Tournament, before: TournamentProgress, after: TournamentProgress) -> None:
    """In the gate's transaction. A pair hears of one move, its soonest, however many dates have changed."""
    if not (players := players_by_entry(tournament, after.state)):
        return
    now, state = timezone.now(), after.state
    today = schedule.today_of(state, now)
    tables_before, tables = _hall_tables(before, today), _hall_tables(after, today)
    moved = _soonest(after.state, (each for each in after.in_order if _has_moved(each, before, state, today)))
    for entry, readers in players.items():
        if (each := tables.get(entry)) and _place(each) != _place(tables_before.get(entry)):
            details = {**_about(state, each, entry), "table": each.pairing.table}
            outbox.send(READY, readers, tournament.pk, details, path=_page(tournament), expires_at=now + _TO_SIT_DOWN)
        if each := moved.get(entry):
            topic, details = f"{tournament.pk}:date", _about(state, each, entry)
            outbox.withdraw(SOON, topic, readers)
            outbox.send(MOVED, readers, topic, details, path=_page(tournament), expires_at=now + _NEWS_FOR)
    for each in before.in_order:
        if each.playable and not (each.key in after.by_key and after.by_key[each.key].playable):
            outbox.withdraw(TO_CONFIRM, f"{tournament.pk}:{each.key}")


def remind(tournament: Tournament, state: State, encounters: Iterable[Encounter]) -> None:
    """Of these, which start within a day. A pair that plays several on one day is told once."""
    players, topic = players_by_entry(tournament, state), f"{tournament.pk}:date"
    rows = Notification.objects.filter(kind__in=(SOON.name, MOVED.name), topic=topic)
    lately = rows.filter(created_at__gt=timezone.now() - timedelta(days=2)).values_list("player", "details")
    told = {(player, details["when"].get("day")) for player, details in lately}
    for entry, each in _soonest(state, encounters).items():
        details, when = _about(state, each, entry), schedule.when_of(state, each)
        if readers := [player for player in players.get(entry, ()) if (player, str(when.day)) not in told]:
            until = schedule.start_of(state, when)
            outbox.send(SOON, readers, topic, details, path=_page(tournament), expires_at=until)


def reported(tournament: Tournament, state: State, key: str, result: str, *, by: int, to: int, link: str) -> None:
    """`link` is the own page of the pair that is asked."""
    players, topic = players_by_entry(tournament, state), f"{tournament.pk}:{key}"
    outbox.withdraw(TO_CONFIRM, topic, players.get(by, ()))
    details, until = {"title": state.name, "result": result}, timezone.now() + _NEWS_FOR
    outbox.send(TO_CONFIRM, players.get(to, ()), topic, details, path=link, expires_at=until)


def _hall_tables(progress: TournamentProgress, today: date) -> dict[int, Encounter]:
    """Where each pair plays now with real cards."""
    encounters = progress.rounds.get(schedule.round_ahead(progress, today) or 0, ())
    whens = ((each, schedule.when_of(progress.state, each)) for each in encounters if each.playable)
    now = (each for each, when in whens if when.day in (None, today) and not when.postponed)
    return {entry: each for each in now if not progress.is_online(each) for entry in each.meeting}


def _place(encounter: Encounter | None) -> object:
    return encounter and (encounter.key, encounter.pairing.table)


def _has_moved(encounter: Encounter, before: TournamentProgress, state: State, today: date) -> bool:
    """Its first date is no move, and nor is a date in the past that the desk puts right."""
    if not (encounter.playable and encounter.key in before.by_key):
        return False
    old, new = schedule.when_of(before.state, before.by_key[encounter.key]), schedule.when_of(state, encounter)
    return old != new and bool(old.day or old.postponed) and (new.postponed or bool(new.day and new.day >= today))


def _soonest(state: State, encounters: Iterable[Encounter]) -> dict[int, Encounter]:
    def start(each: Encounter) -> float:
        at = schedule.start_of(state, schedule.when_of(state, each))
        return at.timestamp() if at else 0

    return {entry: each for each in sorted(encounters, key=start)[::-1] for entry in each.meeting}


def _about(state: State, encounter: Encounter, entry: int) -> Details:
    [them] = (state.entries[each].label for each in encounter.meeting if each != entry)
    return {"title": state.name, "them": them, "when": to_builtins(schedule.when_of(state, encounter))}


def _page(tournament: Tournament) -> str:
    return reverse("tournament", args=[tournament.pk])
