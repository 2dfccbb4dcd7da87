"""The fair shuffle: hashes are gathered and sealed, and only then are secrets revealed."""

import secrets

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.records import Proof, hash_of
from games.refusals import RefusedError

from .state import Person, Pledge, Shuffle, TableState

# Late in the deal before, so that latecomers take part too.
_SEAL_FROM_CARD = 28


def new_shuffle(number: int, dealer: int) -> Shuffle:
    return Shuffle(number, dealer, secrets.token_hex(32))


def hashes_of(shuffle: Shuffle) -> tuple[str | None, ...]:
    return (hash_of(shuffle.secret), *(pledge.hash if pledge else None for pledge in shuffle.pledges))


def proof_of(shuffle: Shuffle) -> Proof:
    return Proof(
        hashes_of(shuffle), (shuffle.secret, *(pledge.secret if pledge else None for pledge in shuffle.pledges))
    )


def wanted_from(shuffle: Shuffle, seat: int, player_id: int) -> str | None:
    pledge = shuffle.pledges[seat]
    pledged = pledge is not None and pledge.player == player_id
    if shuffle.sealed_at is None:
        return None if pledged else "commit"
    return "reveal" if pledge and pledged and not pledge.secret else None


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
    if not any(person and wanted_from(match.shuffle, number, person.id) for number, person in people):
        match.shuffle.sealed_at = timezone.now()


def _step(table: TableState, person: Person, server_hash: str, step: str) -> tuple[Shuffle, int]:
    shuffle = table.running.shuffle if table.running else None
    seat = table.place_of(person.id)
    if (
        shuffle is None
        or seat is None
        or server_hash != hash_of(shuffle.secret)
        or wanted_from(shuffle, seat, person.id) != step
    ):
        raise RefusedError("stale", _("The shuffle does not need that now."))
    return shuffle, seat
