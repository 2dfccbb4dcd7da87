"""The desk's pages for entries."""

from functools import partial
from typing import Any

from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext
from msgspec.structs import replace

from lobby.links import shareable
from lobby.models import SignUp, TournamentChange
from lobby.tournaments import access, entry_links, store
from lobby.tournaments.engine import entries
from lobby.tournaments.engine.errors import gone
from lobby.tournaments.engine.state import Entry, State, Withdrawal
from lobby.tournaments.online import entrants

from .changing import DeskRequest, desk_page
from .forms import AdjustmentForm, BotsForm, NewPairForm, PairForm
from .rounds import make_draw


@desk_page
def pairs(desk: DeskRequest) -> HttpResponse:
    tournament, regulation = desk.tournament, desk.state.regulation
    form, bots = NewPairForm(desk.data_for("add"), desk.admit), BotsForm(desk.data_for("bots"), desk.admit)
    desk.next = f"{desk.request.path}?typing" if desk.asked == "add" else desk.request.path

    def accept(state: State) -> None:
        chosen = desk.request.POST.getlist("sign_up")
        sign_ups = [each for each in _not_accepted(desk, state) if str(each.pk) in chosen]
        added = desk.admit(state, [Entry((each.first, each.second), each.name) for each in sign_ups])
        for sign_up, entry in zip(sign_ups, added, strict=True):
            desk.writes.append(partial(_welcome, sign_up, state.entries[entry].people[0]))

    def decline(_state: State) -> None:
        desk.writes.append(partial(tournament.sign_ups.filter(pk=desk.number("sign_up")).update, declined=True))

    def open_sign_up(state: State) -> None:
        state.regulation = replace(state.regulation, sign_up=bool(desk.number("open")))

    asking = _not_accepted(desk, desk.state)
    alone = sum(pair.alone for pair in desk.state.entries.values())
    taken_up = set(tournament.entrants.exclude(player=None).values_list("person", flat=True))
    context = {
        "form": form,
        "bots": bots if regulation.online else None,
        "pairs": [(id_, pair, len(taken_up.intersection(pair.people[:2]))) for id_, pair in desk.state.entries.items()],
        "alone": alone,
        "pair_count": len(desk.state.entries) - alone,
        "asking": [each for each in asking if not each.declined],
        "declined": [each for each in asking if each.declined],
        "sign_up_link": regulation.sign_up and shareable(desk.request, reverse("sign-up", args=[tournament.pk])),
    }
    return desk.answer(
        "pairs",
        context,
        add=form,
        **({"bots": bots} if regulation.online else {}),
        lots=lambda state: entries.pair_by_lot(state, store.CHANCE),
        accept=accept,
        decline=decline,
        sign_up=open_sign_up,
        draw=partial(make_draw, desk),
    )


@desk_page
def pair(desk: DeskRequest, entry: int) -> HttpResponse:
    found = entries.entry_of(desk.state, entry)
    form, adjustment = (
        PairForm(desk.data_for("edit"), desk.state, entry),
        AdjustmentForm(desk.data_for("adjust"), entry),
    )

    def withdraw(state: State) -> None:
        ways = {"": None, **{way.value: way for way in Withdrawal}}
        if (how := desk.request.POST.get("how", "")) not in ways:
            raise gone()
        desk.always_show_first = bool(how)
        entries.withdraw(state, entry, ways[how])

    def remove(state: State) -> None:
        entries.remove(state, entry)
        desk.next = reverse("desk-pairs", args=[desk.tournament.pk])

    def new_link(_state: State) -> None:
        event = TournamentChange.Event.PERSONAL_LINK
        desk.writes.append(partial(entrants.replace_link, desk.tournament, desk.number("person")))
        desk.writes.append(partial(access.log_event, desk.tournament, desk.organiser, event))

    def new_pair_link(_state: State) -> None:
        desk.writes.append(partial(entry_links.replace_link, desk.tournament, entry))
        desk.writes.append(
            partial(access.log_event, desk.tournament, desk.organiser, TournamentChange.Event.ENTRY_LINK)
        )

    def take_back(state: State) -> None:
        state.adjustments.pop(desk.number("adjustment"), None)

    context = {
        "pair": found,
        "pair_links": pair_links(desk, [entry]),
        "form": form,
        "adjustment": adjustment,
        "adjustments": [(id_, each) for id_, each in desk.state.adjustments.items() if each.entry == entry],
        "links": personal_links(desk, [found]) if desk.state.regulation.online else [],
    }
    return desk.answer(
        "pair",
        context,
        edit=form,
        adjust=adjustment,
        unadjust=take_back,
        substitute=lambda state: entries.bring_on_substitute(state, entry, min(desk.number("position"), 1)),
        withdraw=withdraw,
        remove=remove,
        new_link=new_link,
        new_pair_link=new_pair_link,
    )


def pair_links(desk: DeskRequest, of: list[int]) -> list[dict[str, Any]]:
    pairs = {id_: pair for id_ in of if not ((pair := desk.state.entries[id_]).bot or pair.alone)}
    links, opened = (
        entry_links.links_of(desk.tournament, pairs),
        set(desk.tournament.followers.values_list("entry", flat=True)),
    )
    return [
        {"name": pair.label, "opened": id_ in opened, "path": reverse("entry-link", args=[links[id_].code])}
        for id_, pair in pairs.items()
    ]


def personal_links(desk: DeskRequest, of: list[Entry]) -> list[dict[str, Any]]:
    people = [person for each in of if not each.bot for person in each.people[: 3 if each.substitute else 2]]
    rows = {row.person: row for row in desk.tournament.entrants.filter(person__in=people)}
    return [
        {
            "pair": each.label,
            "name": name or gettext("Player %(number)s") % {"number": number},
            "entrant": rows[person],
            "opened": rows[person].player_id,
            "path": reverse("personal-link", args=[rows[person].code]),
        }
        for each in of
        for number, (person, name) in enumerate(each.names.items(), 1)
        if person in rows
    ]


def _not_accepted(desk: DeskRequest, state: State) -> list[SignUp]:
    entered = {person for entry in state.entries.values() for person in entry.people}
    return [each for each in desk.tournament.sign_ups.all() if each.person not in entered]


def _welcome(sign_up: SignUp, person: int) -> None:
    """Give the first player's seat to whoever signed the pair up, unless they are another entrant."""
    SignUp.objects.filter(pk=sign_up.pk).update(person=person, declined=False)
    everyone = sign_up.tournament.entrants
    if not everyone.filter(player=sign_up.player_id).exists():
        everyone.filter(person=person).update(player=sign_up.player_id)
