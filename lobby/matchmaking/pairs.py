"""Two friends who queue as partners, by a link."""

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.common.refusals import RefusedError
from games.models import Player
from games.players import limits
from lobby.models import Pair, Ticket

from .tickets import held_tickets


def path_of(pair: Pair) -> str:
    return reverse("pair", args=[pair.code])


def no_such_pair() -> RefusedError:
    return RefusedError("unknown", _("This link has expired or is incomplete. Ask for a new one."), status=404)


def all_pairs() -> QuerySet[Pair]:
    return Pair.objects.select_related("inviter", "partner")


def open_pair(inviter: Player) -> Pair:
    """The player's link for a partner. An unused one is reused, since it may be on its way to a friend."""
    limits.spend(limits.Limit.TABLES, inviter.pk)
    pair = Pair.objects.filter(inviter=inviter, partner=None).first() or Pair(inviter=inviter)
    pair.used_at = timezone.now()
    pair.save(update_fields=["used_at"] if pair.pk else None)
    return pair


def awaiting(player: Player) -> Pair | None:
    """The pair in which a friend is waiting for this player now."""
    waited_in = held_tickets().exclude(player=player).values("pair")
    return all_pairs().filter(Q(inviter=player) | Q(partner=player), pk__in=waited_in).order_by("-used_at").first()


def pair_of(player: Player) -> Pair | None:
    """The pair that the player queues in, or is awaited in."""
    return all_pairs().filter(tickets__player=player).first() or awaiting(player)


def queueing(pair: Pair) -> set[int]:
    return set(Ticket.objects.filter(pair=pair).values_list("player", flat=True))


def require_room(pair: Pair, player: Player | None) -> None:
    if pair.partner_id and not (player and player.pk in (pair.inviter_id, pair.partner_id)):
        raise RefusedError("pair_full", _("Someone else has already accepted this link."), status=409)


def accept(pair: Pair, player: Player) -> None:
    if player.pk != pair.inviter_id:
        Pair.objects.filter(pk=pair.pk, partner=None).update(partner=player, used_at=timezone.now())
        pair.partner_id = Pair.objects.filter(pk=pair.pk).values_list("partner", flat=True).first()
    require_room(pair, player)


def pair_at(table_id: str, player: Player) -> Pair | None:
    """The pair in which the player came to a table, if they did."""
    if not (table_id.isascii() and table_id.isalnum()):
        return None
    return Pair.objects.filter(Q(inviter=player) | Q(partner=player), table_id=table_id).first()
