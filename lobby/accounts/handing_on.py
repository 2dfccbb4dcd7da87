"""What others would lose with a player who deletes their data, and who takes it over."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django import forms
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from games.common.refusals import RefusedError
from games.models import Player
from lobby.models import Organiser, Tournament
from lobby.tables import members, owning
from lobby.tables.noticeboards import board_of
from lobby.tournaments import store

from .forms import PlainLabels

BY_LINK, DELETE = "link", "delete"


@dataclass(frozen=True)
class Question:
    field: forms.BoundField
    desk_link: str = ""


class HandingOnForm(PlainLabels):
    """One choice for each tournament with pairs, and each family's table, that only this player runs."""

    def __init__(self, player: Player, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.player = player
        self._tournaments = {f"tournament-{each.pk}": each for each in _run_alone(player)}
        self._tables: dict[str, str] = {}
        for name, tournament in self._tournaments.items():
            choices = [
                ("", _("Choose…")),
                *_offered(_people_of(tournament), player),
                (BY_LINK, _("Keep it for whoever has the organiser's link")),
                (DELETE, _("Delete it, with all its results")),
            ]
            self.fields[name] = forms.ChoiceField(label=tournament.name, choices=choices)
        for family, member in members.members_of(player):
            others = [each for each in family.members if each != member]
            if family.owners == [member] and others:
                name, heirs = (
                    f"table-{family.table_id}",
                    [(str(each.pk), _hand_to(family.names[each.pk])) for each in others],
                )
                self._tables[name] = family.table_id
                self.fields[name] = forms.ChoiceField(
                    label=board_of(family.table_id).name or _("Your table"),
                    choices=[("", _("Let its members choose")), *heirs],
                    required=False,
                )

    def tournaments(self) -> list[Question]:
        """A banned organiser is not given the way back to the desk."""
        return [
            Question(self[name], "" if self.player.is_banned else reverse("desk-link", args=[tournament.code]))
            for name, tournament in self._tournaments.items()
        ]

    def tables(self) -> list[Question]:
        return [Question(self[name]) for name in self._tables]

    def save(self) -> None:
        """A tournament that is still this player's alone afterwards is deleted with them."""
        for name, tournament in self._tournaments.items():
            if (choice := self.cleaned_data[name]) == BY_LINK:
                tournament.organisers.filter(player=self.player).delete()
            elif choice != DELETE:
                Organiser.objects.get_or_create(tournament=tournament, player_id=int(choice))
        for desk in self.player.desks.filter(founder=True).defer("upload"):
            _pass_to_first_helper(desk)
        for name, table_id in self._tables.items():
            with suppress(RefusedError), members.changing(table_id) as family:  # closed meanwhile
                for heir in (each for each in family.members if str(each.pk) == self.cleaned_data[name]):
                    owning.set_owner(heir, owner=True)


def _run_alone(player: Player) -> Iterator[Tournament]:
    for tournament in Tournament.objects.filter(organisers__player=player).order_by("-used_at"):
        alone = not tournament.organisers.exclude(player=player).exists()
        if alone and (store.progress_of(tournament).state.entries or tournament.sign_ups.exists()):
            yield tournament


def _people_of(tournament: Tournament) -> QuerySet[Player]:
    known = {
        *tournament.entrants.values_list("player", flat=True),
        *tournament.sign_ups.filter(declined=False).values_list("player", flat=True),
    }
    return Player.objects.filter(pk__in=known - {None})


def _hand_to(name: str) -> str:
    return _("Hand it to %(name)s") % {"name": name}


def _offered(people: QuerySet[Player], player: Player) -> list[tuple[str, str]]:
    others = people.exclude(pk=player.pk).order_by("name_key")
    return [(str(each.pk), _hand_to(each.name)) for each in others if not each.is_banned]


@transaction.atomic
def _pass_to_first_helper(desk: Organiser) -> None:
    """Make a helper the founder. Without one, any helper could delete the tournament or shut the others out."""
    helper = Organiser.objects.filter(tournament=desk.tournament_id).exclude(pk=desk.pk).order_by("id").first()
    if helper:
        Organiser.objects.filter(pk=helper.pk).update(founder=True)
        desk.delete()
