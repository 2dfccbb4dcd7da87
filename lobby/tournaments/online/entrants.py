"""Personal links, which tie each entrant of a tournament to a player."""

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
from lobby.models import Entrant, OnlineEncounter, Tournament
from lobby.tournaments import online_encounters, store

from .tables import PURPOSE


def entrant_of(tournament: Tournament, player: Player | None) -> Entrant | None:
    return tournament.entrants.filter(player=player).first() if player else None


def take_up(entrant: Entrant, player: Player, name: str = "") -> None:
    """Give the entrant's seat to this player. A player can be only one entrant in a tournament."""
    if entrant.player_id == player.pk:
        return
    _require_no_other_deals(entrant, player)
    name_as_entered(player, name)
    with transaction.atomic():
        store.announce(entrant.tournament_id)  # first, because it locks the tournament's row
        Entrant.objects.filter(tournament_id=entrant.tournament_id, player=player).update(player=None)
        Entrant.objects.filter(pk=entrant.pk).update(player=player)
        _reseat(entrant.tournament_id)


def name_as_entered(player: Player, name: str) -> None:
    """Give a guest who has no nickname the name under which they were entered."""
    if name and not player.named:
        with suppress(RefusedError):  # they keep the one that they were given
            rename_guest(player, name if len(name) <= MAX_NAME_LENGTH else name[:MAX_NAME_LENGTH].rsplit(" ", 1)[0])


@transaction.atomic
def replace_link(tournament: Tournament, person: int) -> None:
    """Give an entrant a new link. Whoever used the old one loses the seat."""
    store.announce(tournament.pk)
    tournament.entrants.filter(person=person).update(code=new_secret(), player=None)
    _reseat(tournament.pk)


def _reseat(tournament_id: str) -> None:
    OnlineEncounter.objects.filter(tournament_id=tournament_id, status__in=OnlineEncounter.LIVE, due_at=None).update(
        due_at=timezone.now()
    )
    clock.wake(online_encounters.SUPERVISE, tournament_id)


def _require_no_other_deals(entrant: Entrant, player: Player) -> None:
    shut = player.participations.filter(match__opener=PURPOSE, match__visible_from__gt=timezone.now())
    for online_id, seat in shut.values_list("match__purpose", "seat"):
        online = OnlineEncounter.objects.filter(pk=online_id, tournament_id=entrant.tournament_id).first()
        if online and online.seats[seat] != entrant.person:
            text = _(
                "This browser has seen this round's deals from another seat. Use another, or wait for the next round."
            )
            raise RefusedError("seen_the_deals", text, status=409)
