"""Muting and blocking. The other player is never told."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from games.common.refusals import RefusedError
from games.models import Player
from games.players import limits
from lobby.models import Avoidance

How = Avoidance.How


def avoided_by(player: Player | None) -> dict[str, list[int]]:
    rows = list(player.avoidances.order_by("id").values_list("how", "other_id")) if player else []
    return {
        "muted": [other for how, other in rows if how == How.MUTE],
        "blocked": [other for how, other in rows if how == How.BLOCK],
    }


def avoidances_of(player: Player) -> QuerySet[Avoidance]:
    return player.avoidances.select_related("other").order_by("-id")


def set_avoidance(player: Player, other: Player, how: str, *, on: bool) -> None:
    if other == player:
        raise RefusedError("yourself", _("You cannot mute or block yourself."))
    if on:
        limits.spend(limits.Limit.AVOIDS, player.pk)
        Avoidance.objects.get_or_create(player=player, other=other, how=how)
    else:
        Avoidance.objects.filter(player=player, other=other, how=how).delete()


def kept_apart(player_ids: Collection[int]) -> dict[int, set[int]]:
    """For each of these players, those whom they have blocked or who have blocked them."""
    apart: dict[int, set[int]] = defaultdict(set)
    blocks = Avoidance.objects.filter(Q(player__in=player_ids) | Q(other__in=player_ids), how=How.BLOCK)
    for one, other in blocks.values_list("player_id", "other_id"):
        apart[one].add(other)
        apart[other].add(one)
    return apart


def is_kept_apart(player_id: int, others: Collection[int]) -> bool:
    either_way = Q(player=player_id, other__in=others) | Q(other=player_id, player__in=others)
    return Avoidance.objects.filter(either_way, how=How.BLOCK).exists()
