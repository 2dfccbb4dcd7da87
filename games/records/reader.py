"""Reads a record by playing it through the rules."""

from typing import Any

from games.rules import Card, Deal, HouseRules, Match
from games.rules.house import RULES, Rule

from . import messages
from .dates import read_date
from .deals import read_deal
from .errors import IllegalRecordError, UnreadableRecordError
from .lines import read_lines
from .outline import TypedDeal, read_outline
from .proof_tags import read_proof
from .record import Record
from .tags import BOT_TAGS, SEAT_TAGS, Tag


def read_record(data: bytes | str) -> Record:
    """Raises `RecordError`, and nothing else, for whatever is not a legal match with sound proofs."""
    outline = read_outline(read_lines(data))
    tags = outline.tags
    date = read_date(tags["Date"]) if "Date" in tags else None
    match, proofs, bot_cards = Match(_house_rules(tags)), [], []
    for typed in outline.deals:
        deal = read_deal(typed, _dealer(typed, match))
        proofs.append(read_proof(typed, deal))
        bot_cards.append(_bot_cards(typed, deal))
        match = match.add(deal)
    players = tuple(tags[name].value if name in tags else None for name in SEAT_TAGS)
    return Record(match, players, date, tuple(proofs), tuple(bot_cards))


def _house_rules(tags: dict[str, Tag]) -> HouseRules:
    if "Target" in tags and "Deals" in tags:
        raise UnreadableRecordError(messages.TARGET_AND_DEALS, max(tags["Target"].line, tags["Deals"].line))
    if "Count" in tags and "Deals" not in tags:
        raise UnreadableRecordError(messages.COUNT_WITHOUT_DEALS, tags["Count"].line)
    return HouseRules(**{rule.name: _value(rule, tags[rule.tag]) for rule in RULES if rule.tag in tags})


def _value(rule: Rule, tag: Tag) -> Any:
    if not isinstance(rule.values, range):
        return tag.choice(rule.values)
    return tag.number(max(rule.values))


def _dealer(typed: TypedDeal, match: Match) -> int:
    if match.is_over:
        raise IllegalRecordError(
            messages.MATCH_OVER if match.rules.deals else messages.MATCH_WON, typed.line, typed.number
        )
    dealer, due = typed.tags["Dealer"].number(4) - 1, match.next_dealer
    if due is not None and dealer != due:
        raise IllegalRecordError(messages.WRONG_DEALER, typed.line, typed.number, dealer=due + 1, seat=dealer + 1)
    return dealer


def _bot_cards(typed: TypedDeal, deal: Deal) -> frozenset[Card]:
    return frozenset(
        dict(deal.tricks[number - 1].plays)[seat]
        for seat, name in enumerate(BOT_TAGS)
        if name in typed.tags
        for number in typed.tags[name].numbers(10)
    )
