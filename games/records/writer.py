"""Writes a record in its canonical form."""

from collections.abc import Iterable

from games.rules import CLASSIC, SEATS, Card, Deal, HouseRules
from games.rules.house import RULES, Rule

from .proof import Proof
from .record import Record
from .tags import BOT_TAGS, HASH_TAGS, SEAT_TAGS, SECRET_TAGS, quote

_FORMAT_1_HIGHEST_TARGET = 10


def write_record(record: Record) -> str:
    """The text of a ``.sueca`` file, to be saved in UTF-8."""
    deals = zip(record.match.deals, record.proofs, record.bot_cards, strict=True)
    return "\n".join([_heading(record), *(_deal(*deal) for deal in deals)])


def _heading(record: Record) -> str:
    rules = record.match.rules
    return _tags(
        [
            ("Format", "2" if rules.deals or rules.target > _FORMAT_1_HIGHEST_TARGET else "1"),
            ("Date", record.date.isoformat() if record.date else None),
            *zip(SEAT_TAGS, record.players, strict=True),
            *((rule.tag, _value(rule, rules)) for rule in RULES if rule.with_deals in (None, bool(rules.deals))),
        ]
    )


def _value(rule: Rule, rules: HouseRules) -> str | None:
    value = getattr(rules, rule.name)
    return str(value) if rule.always_recorded or value != getattr(CLASSIC, rule.name) else None


def _deal(deal: Deal, proof: Proof | None, bot_cards: frozenset[Card]) -> str:
    tags: list[tuple[str, str | None]] = [("Dealer", str(deal.dealer + 1)), ("Trump", deal.turned)]
    for seat in SEATS:
        numbers = (number for number, trick in enumerate(deal.tricks, 1) if dict(trick.plays)[seat] in bot_cards)
        tags.append((BOT_TAGS[seat], " ".join(map(str, numbers))))
    if proof:
        tags += zip(HASH_TAGS + SECRET_TAGS, (*proof.hashes, *proof.secrets), strict=True)
    return _tags(tags) + "".join(f"{number}. {' '.join(trick.cards)}\n" for number, trick in enumerate(deal.tricks, 1))


def _tags(tags: Iterable[tuple[str, str | None]]) -> str:
    """Tags with no value are left out."""
    return "".join(f"[{name} {quote(value)}]\n" for name, value in tags if value)
