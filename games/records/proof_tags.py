"""Reads a deal's proof from its tags, and finds the line at fault when it fails."""

from games.rules import Deal

from . import messages
from .deals import typed_cards
from .errors import FailedProofError, UnreadableRecordError
from .lines import plain
from .outline import TypedDeal
from .proof import SECRET, Proof, hash_of, pack_from
from .tags import HASH_TAGS, SECRET_TAGS


def read_proof(typed: TypedDeal, deal: Deal) -> Proof | None:
    hashes, secrets = (tuple(_digits(typed, name) for name in names) for names in (HASH_TAGS, SECRET_TAGS))
    if not any(hashes + secrets):
        return None
    proof = Proof(hashes, secrets)
    if proof.fault(deal):
        raise _secret_at_fault(typed, proof) or _card_at_fault(typed, deal, proof)
    return proof


def _digits(typed: TypedDeal, name: str) -> str | None:
    tag = typed.tags.get(name)
    if tag is None:
        return None
    digits = plain(tag.value).lower()
    if not SECRET.fullmatch(digits):
        raise UnreadableRecordError(messages.BAD_SECRET, tag.line, typed.number, tag=name)
    return digits


def _secret_at_fault(typed: TypedDeal, proof: Proof) -> FailedProofError | None:
    if proof.secrets[0] is None:
        return FailedProofError(messages.PROOF_INCOMPLETE, typed.line, typed.number, tag=SECRET_TAGS[0])
    for seen, secret, hash_tag, secret_tag in zip(proof.hashes, proof.secrets, HASH_TAGS, SECRET_TAGS, strict=True):
        if secret and hash_of(secret) != seen:
            template, tag = (messages.WRONG_SECRET, secret_tag) if seen else (messages.PROOF_INCOMPLETE, hash_tag)
            return FailedProofError(template, typed.tags[secret_tag].line, typed.number, tag=tag)
    return None


def _card_at_fault(typed: TypedDeal, deal: Deal, proof: Proof) -> FailedProofError:
    dealt = Deal.from_pack(pack_from(proof.secrets), deal.dealer)
    plays = (play for trick in deal.tricks for play in trick.plays)
    for (seat, card), place in zip(plays, typed_cards(typed), strict=True):
        if card not in dealt.hands[seat]:
            return FailedProofError(messages.WRONG_CARD, *place, seat=seat + 1)
    trump = typed.tags["Trump"]
    return FailedProofError(messages.WRONG_TURNED, trump.line, typed.number, card=trump.value)
