"""What a moderator can do about a player."""

from datetime import timedelta
from itertools import islice

from django.db import transaction
from django.utils import timezone
from django.utils.functional import lazy

from games.common.refusals import RefusedError
from games.common.text import name_key, namesakes
from games.models import ChatLine, Participant, Player
from games.models.players import FOREVER
from games.players.names import given_name
from games.runtime import events
from games.tables import memberships, renaming
from games.tables.actions import chat
from lobby.models.moderation import Decision

from . import notifications
from .log import Grounds, Kind, in_force, record

LONGEST_ADDRESS_BAN = timedelta(days=7)
_MOST_NAMESAKES = 20  # at one table


@transaction.atomic
def warn(grounds: Grounds, player: Player) -> Decision:
    decision = record(Kind.WARN, grounds, player)
    notifications.send(decision, [player.pk])
    return decision


@transaction.atomic
def mute(grounds: Grounds, player: Player, span: timedelta | None) -> Decision:
    """Mute a player for `span`, or for good if that is None."""
    return _sanction(Kind.MUTE, grounds, player, span)


@transaction.atomic
def ban(grounds: Grounds, player: Player, span: timedelta | None) -> Decision:
    """Ban a player for `span`, or for good if that is None."""
    decision = _sanction(Kind.BAN, grounds, player, span)
    memberships.unseat_everywhere(player)
    events.recheck(player.pk)
    return decision


def _sanction(kind: Kind, grounds: Grounds, player: Player, span: timedelta | None) -> Decision:
    decision = record(kind, grounds, player, until=timezone.now() + span if span else FOREVER)
    apply_sanctions(player)
    notifications.send(decision, [player.pk])
    return decision


def apply_sanctions(player: Player) -> None:
    """Of the mutes and bans in force, the player carries the one of each that ends last."""
    muted, banned = (in_force(kind).filter(player=player).order_by("-until").first() for kind in (Kind.MUTE, Kind.BAN))
    player.muted_until, player.mute_reason = (muted.until, muted.reason) if muted else (None, "")
    player.banned_until, player.ban_reason = (banned.until, banned.reason) if banned else (None, "")
    player.save(update_fields=["muted_until", "mute_reason", "banned_until", "ban_reason"])


@transaction.atomic
def ban_address(grounds: Grounds, player: Player | None, span: timedelta | None) -> Decision:
    """Without a player, the address is the one that their case kept when they deleted themselves."""
    address = player.address if player else grounds.case.address if grounds.case else ""
    if not address:
        raise RefusedError("no_address", "This player's address is no longer known.")
    if span is None or span > LONGEST_ADDRESS_BAN:
        raise RefusedError("too_long", f"An address ban lasts at most {LONGEST_ADDRESS_BAN.days} days.")
    decision = record(Kind.BAN_ADDRESS, grounds, player, target=address, until=timezone.now() + span)
    if player and not player.is_banned:
        notifications.send(decision, [player.pk])
    queueing = Player.objects.filter(address=address, presences__isnull=False, presences__table=None)
    for player_id in set(queueing.values_list("pk", flat=True)):
        events.recheck(player_id)
    return decision


def require_address_not_banned(address: str) -> None:
    if address and (decision := in_force(Kind.BAN_ADDRESS).filter(target=address).order_by("-until").first()):
        raise RefusedError("address_banned", lazy(notifications.wording_of, str)(decision), status=403)


@transaction.atomic
def reset_name(grounds: Grounds, player: Player) -> Decision:
    name = given_name()
    decision = record(Kind.RESET_NAME, grounds, player, details={"name": name, "was_chosen": player.named})
    notifications.send(decision, [player.pk])
    Player.objects.filter(pk=player.pk).update(withdrawn_name_key=player.name_key)
    _replace_name(player, name, chosen=player.is_account)
    return decision


def restore_name(decision: Decision, player: Player) -> None:
    """A player who has picked a new name since keeps it, and may take the old one again."""
    key = name_key(decision.name)
    Player.objects.filter(pk=player.pk, withdrawn_name_key=key).update(withdrawn_name_key="")
    if player.name != decision.details["name"]:
        return
    if Player.objects.filter(name_key=key, user__isnull=False).exclude(pk=player.pk).exists():
        raise RefusedError("name_taken", "An account has taken that name since.")
    _replace_name(player, decision.name, chosen=decision.details["was_chosen"])


def _replace_name(player: Player, name: str, *, chosen: bool) -> None:
    """Rename a player, in old chat and replays too."""
    called = list(islice(namesakes(player.name), _MOST_NAMESAKES))
    ChatLine.objects.filter(player=player, name__in=called).update(name=name)
    Participant.objects.filter(player=player, name__in=called).update(name=name)
    renaming.store_name(player, name, chosen=chosen)
    memberships.at_each_table(player, chat.announce_change)
    events.recheck(player.pk)
