"""A guest who signs in becomes one with the account: history, seats and rights alike."""

from collections import Counter
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import Any

from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from games import clock
from games.common.batches import batches, in_batches
from games.common.refusals import RefusedError
from games.common.text import MAX_NAME_LENGTH, tidy
from games.models import Membership, Participant, Player, Table
from games.runtime import events
from games.tables.actions import chat, seating
from games.tables.actions.people import settle, substitute
from games.tables.state import Person, TableState
from games.tables.store import change_table
from lobby.daily import players as daily
from lobby.matchmaking.ratings import rate_afresh
from lobby.models import Avoidance, MemberPlayer, Pair, RatingChange
from lobby.moderation import evasion
from lobby.tables import own_data as families

from . import duplicates, history
from .naming import give_account

RECHECK = "recheck"
_COOKIE_DELAY = timedelta(milliseconds=500)


def recheck_soon(player_id: int) -> None:
    """Have the player's other tabs reconnect, once the browser has had time to get the new session key."""
    clock.wake(RECHECK, str(player_id), timezone.now() + _COOKIE_DELAY)


def recheck(player_id: str) -> None:
    events.recheck(int(player_id))


def absorb_guest(guest_id: int, user: User) -> None:
    """Merge a guest into an account. If this is interrupted, signing in again finishes it."""
    guest, account = Player.objects.filter(pk=guest_id, user=None).first(), Player.objects.filter(user=user).first()
    if guest and not evasion.may_merge(guest, account):
        recheck_soon(guest_id)
        return
    if guest and account:
        _move_old_history(guest, account)
    _absorb(guest_id, user)


def _move_old_history(guest: Player, account: Player) -> None:
    with transaction.atomic():
        families.merge(guest, account)
    for [table_id] in batches(history.old_tables(guest), 1):
        with transaction.atomic():
            _hand_over_table(table_id, guest, account)
            membership = guest.memberships.filter(table_id=table_id)
            _move("player", account, membership)
            membership.delete()
    daily.merge(guest, account)
    for relation, rows in history.rows_of(guest):
        if rows.model not in (Membership, MemberPlayer):
            spare = 0 if rows.model is RatingChange else history.LATEST_ROWS  # a rating is slow to work out afresh
            in_batches(rows, partial(_move, relation.field.name, account), spare=spare)
    rate_afresh(account)


@transaction.atomic
def _absorb(guest_id: int, user: User) -> None:
    guest = Player.objects.select_for_update(no_key=True).filter(pk=guest_id, user=None).first()
    account = Player.objects.filter(user=user).first()
    if guest and evasion.may_merge(guest, account):  # asked again, now that no moderator can decide meanwhile
        if account:
            _merge(guest, account)
        else:  # an admin made on the command line
            give_account(guest, user, tidy(user.get_username())[:MAX_NAME_LENGTH])
    recheck_soon(guest_id)


def _merge(guest: Player, account: Player) -> None:
    families.merge(guest, account)
    # Not only where the guest sits: a table that has barred them, or shown them a hand, has to remember it.
    visited = Table.objects.filter(memberships__player=guest, closed=False).order_by("id")
    for table_id in list(visited.values_list("id", flat=True)):
        _hand_over_table(table_id, guest, account)
    Participant.objects.filter(player=guest, match__ending="").update(name=account.name)
    daily.merge(guest, account)
    duplicates.keep_the_stronger(guest, account)
    for relation, rows in history.rows_of(guest):
        _move(relation.field.name, account, rows)
    Avoidance.objects.filter(player=account, other=account).delete()
    Pair.objects.filter(inviter=account, partner=F("inviter")).update(partner=None)
    Player.objects.filter(pk=account.pk).update(seen_at=timezone.now())
    rate_afresh(account)
    guest.delete()
    evasion.after_merge(account)


def _hand_over_table(table_id: str, guest: Player, account: Player) -> None:
    with suppress(RefusedError):  # closed
        change_table(table_id, partial(_hand_over, guest=Person.of(guest), account=Person.of(account)))


def _hand_over(table: TableState, guest: Person, account: Person) -> None:
    if table.has_turn(guest.id) and table.has_turn(account.id):  # nobody has two places
        seating.give_up_second_place(table, min(guest, account, key=partial(_strength_of_place, table)))
    substitute(table, guest.id, account)
    if match := table.running:
        match.enrolled = {seat: account.id if who == guest.id else who for seat, who in match.enrolled.items()}
        for seat, cards in match.cards_played.items():
            merged = Counter[int]()  # in the same order, since of two who played as many cards the first counts
            for who, count in cards.items():
                merged[account.id if who == guest.id else who] += count
            match.cards_played[seat] = dict(merged)
        for pledge in match.shuffle.pledges if match.shuffle else ():
            if pledge and pledge.player == guest.id:
                pledge.player = account.id
    settle(table, newcomer=account.id)
    if table.chat:
        chat.announce_change(table)  # the guest's lines are now the account's


def _strength_of_place(table: TableState, person: Person) -> tuple[bool, bool, int]:
    """For choosing between two places: a seat beats a promised seat, which beats a place in the line."""
    ahead = next((at for at, each in enumerate(table.line.people) if each.id == person.id), 0)
    return table.seat_of(person.id) is not None, table.place_of(person.id) is not None, -ahead


def _move(field: str, account: Player, rows: QuerySet[Any]) -> None:
    """Point the guest's rows at the account. Where only one such row may exist, the account's stays."""
    try:
        with transaction.atomic():
            rows.update(**{field: account})
    except IntegrityError:
        for key in list(rows.values_list("pk", flat=True)):
            with suppress(IntegrityError), transaction.atomic():
                rows.filter(pk=key).update(**{field: account})
