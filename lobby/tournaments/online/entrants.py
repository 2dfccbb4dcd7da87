"""Personal links: whose browser each of a tournament's people is."""

from contextlib import suppress

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games import clock
from games.codes import new_secret
from games.common.refusals import RefusedError
from games.common.text import MAX_NAME_LENGTH
from games.models import Player
from games.tables.renaming import rename_guest
from lobby.models import Entrant, Sitting, Tournament
from lobby.tournaments import sittings, store

from .tables import OPENER


def entrant_of(tournament: Tournament, player: Player | None) -> Entrant | None:
    return tournament.entrants.filter(player=player).first() if player else None


def take_up(entrant: Entrant, player: Player, name: str = "") -> None:
    """The latest browser to open a link has the seat, and a browser is one person of a tournament."""
    if entrant.player_id == player.pk:
        return
    _require_no_other_deals(entrant, player)
    name_as_entered(player, name)
    with transaction.atomic():
        store.announce(entrant.tournament_id)  # first, since it also makes others wait
        Entrant.objects.filter(tournament_id=entrant.tournament_id, player=player).update(player=None)
        Entrant.objects.filter(pk=entrant.pk).update(player=player)
        _reseat(entrant.tournament_id)


def name_as_entered(player: Player, name: str) -> None:
    """For someone who has not chosen a nickname."""
    if name and not player.named:
        with suppress(RefusedError):  # they keep the one that they were given
            rename_guest(player, name if len(name) <= MAX_NAME_LENGTH else name[:MAX_NAME_LENGTH].rsplit(" ", 1)[0])


@transaction.atomic
def replace_link(tournament: Tournament, person: int) -> None:
    """Whoever had taken up the old one loses the seat."""
    store.announce(tournament.pk)
    tournament.entrants.filter(person=person).update(code=new_secret(), player=None)
    _reseat(tournament.pk)


def _reseat(tournament_id: str) -> None:
    Sitting.objects.filter(tournament_id=tournament_id, status__in=Sitting.LIVE, due_at=None).update(
        due_at=timezone.now()
    )
    clock.wake(sittings.ATTEND, tournament_id)


def _require_no_other_deals(entrant: Entrant, player: Player) -> None:
    shut = player.participations.filter(match__opener=OPENER, match__visible_from__gt=timezone.now())
    for sitting_id, seat in shut.values_list("match__purpose", "seat"):
        sitting = Sitting.objects.filter(pk=sitting_id, tournament_id=entrant.tournament_id).first()
        if sitting and sitting.seats[seat] != entrant.person:
            text = _(
                "This browser has seen this round's deals from another seat. Use another, or wait for the next round."
            )
            raise RefusedError("seen_the_deals", text, status=409)
