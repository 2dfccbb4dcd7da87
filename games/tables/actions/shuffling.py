"""The fair shuffle: hashes are gathered and sealed, and only then are secrets revealed."""

import secrets

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.common.refusals import RefusedError
from games.records import Proof, hash_of, pack_from
from games.rules import Deal, next_seat
from games.tables.state import MatchState, Person, Pledge, Shuffle, TableState

# Late in the deal before, so that latecomers take part too.
_SEAL_FROM_CARD = 28


def new_shuffle(number: int, dealer: int) -> Shuffle:
    return Shuffle(number, dealer, secrets.token_hex(32))


def deal(match: MatchState) -> tuple[Deal, Proof]:
    """Deal the coming shuffle, and begin the one after it."""
    shuffle = match.shuffle
    assert shuffle is not None
    match.shuffle = new_shuffle(shuffle.number + 1, next_seat(shuffle.dealer))
    return Deal.from_pack(pack_from(shuffle.proof.secrets), shuffle.dealer), shuffle.proof


def commit(table: TableState, person: Person, server_hash: str, secret_hash: str) -> None:
    shuffle, seat = _step(table, person, server_hash, "commit")
    shuffle.pledges[seat] = Pledge(person.id, secret_hash)
    seal_if_ready(table)


def reveal(table: TableState, person: Person, server_hash: str, secret: str) -> None:
    shuffle, seat = _step(table, person, server_hash, "reveal")
    pledge = shuffle.pledges[seat]
    if pledge is None or hash_of(secret) != pledge.hash:
        raise RefusedError("wrong_secret", _("That secret does not match its hash."))
    pledge.secret = secret


def seal_if_ready(table: TableState) -> None:
    match = table.running
    if not match or not match.shuffle or match.shuffle.sealed_at:
        return
    if match.deal and len(match.deal.played) < _SEAL_FROM_CARD:
        return
    people = ((number, seat.next_person) for number, seat in enumerate(table.seats))
    if not any(person and match.shuffle.wanted_from(number, person.id) for number, person in people):
        match.shuffle.sealed_at = timezone.now()


def _step(table: TableState, person: Person, server_hash: str, step: str) -> tuple[Shuffle, int]:
    shuffle = table.running.shuffle if table.running else None
    seat = table.place_of(person.id)
    if (
        shuffle is None
        or seat is None
        or server_hash != hash_of(shuffle.secret)
        or shuffle.wanted_from(seat, person.id) != step
    ):
        raise RefusedError("stale", _("The shuffle does not need that now."))
    return shuffle, seat
