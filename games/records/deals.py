"""Plays a deal as it was typed, and raises an error at the first mistake."""

from typing import NamedTuple

from games.rules import PACK, SEATS, SUITS, Card, Deal, Trick, next_seat, suit_of

from . import messages
from .errors import IllegalRecordError, RecordError, UnreadableRecordError
from .outline import TypedDeal
from .spelling import ENGLISH, PORTUGUESE, Spelling, is_card, is_in_pack, split_words


class TypedCard(NamedTuple):
    line: int
    deal: int
    trick: int
    word: str


def typed_cards(typed: TypedDeal) -> list[TypedCard]:
    return [
        TypedCard(trick.line, typed.number, number, word)
        for number, trick in enumerate(typed.tricks, 1)
        for word in trick.words
    ]


def read_deal(typed: TypedDeal, dealer: int) -> Deal:
    turned = _turned_word(typed)
    _check_words(typed)
    spellings = _spellings(typed, turned)
    _check_shape(typed, spellings[0])
    deals, errors = set(), []
    for spelling in spellings:
        try:
            deals.add(_play(typed, dealer, turned, spelling))
        except RecordError as error:
            errors.append(error)
    if not deals:
        raise errors[0]
    if len(deals) > 1:
        raise UnreadableRecordError(messages.AMBIGUOUS_SUIT, typed.tags["Trump"].line, typed.number, card=turned)
    return deals.pop()


def _turned_word(typed: TypedDeal) -> str:
    tag = typed.tags.get("Trump")
    if tag is None:
        raise UnreadableRecordError(messages.NO_TRUMP, typed.line, typed.number)
    words = split_words(tag.value)
    if len(words) != 1 or not is_in_pack(words[0]):
        raise UnreadableRecordError(messages.BAD_TRUMP, tag.line, typed.number, card=tag.value)
    return words[0]


def _check_words(typed: TypedDeal) -> None:
    for card in typed_cards(typed):
        if not is_card(card.word):
            raise UnreadableRecordError(messages.NOT_A_CARD, *card)
        if not is_in_pack(card.word):
            raise IllegalRecordError(messages.NOT_IN_PACK, *card)


def _spellings(typed: TypedDeal, turned: str) -> list[Spelling]:
    """The suit letters that the deal may be using, the likelier first. Symbols go with either."""
    cards = typed_cards(typed)
    english, portuguese = (
        [card for card in cards if card.word[1] in letters.replace("C", "")] for letters in (ENGLISH, PORTUGUESE)
    )
    if english or portuguese:
        letters, strays = (ENGLISH, portuguese) if len(english) >= len(portuguese) else (PORTUGUESE, english)
        if strays:
            raise UnreadableRecordError(messages.MIXED_SUITS, *strays[0], letters=" ".join(letters))
        return [Spelling(letters)]
    words = [turned, *(card.word for card in cards)]
    return sorted(map(Spelling, (ENGLISH, PORTUGUESE)), key=lambda spelling: -len(set(map(spelling.read, words))))


def _check_shape(typed: TypedDeal, spelling: Spelling) -> None:
    """Check that there are ten tricks of four cards, numbered in order."""
    for number, trick in enumerate(typed.tricks, 1):
        place = (trick.line, typed.number, number)
        if number > 10:
            raise IllegalRecordError(messages.EXTRA_TRICK, *place)
        if trick.number not in (None, number):
            raise UnreadableRecordError(messages.TRICK_NUMBER, *place, number=str(trick.number))
        if len(trick.words) == 3 and len(missing := _never_played(typed, spelling)) == 1:
            raise IllegalRecordError(messages.MISSING_CARD, *place, missing[0])
        if len(trick.words) != 4:
            raise IllegalRecordError(messages.TRICK_SIZE, *place, count=len(trick.words))
    if len(typed.tricks) < 10:
        line = typed.tricks[-1].line if typed.tricks else typed.line
        raise IllegalRecordError(messages.MISSING_TRICK, line, typed.number, len(typed.tricks) + 1)


def _never_played(typed: TypedDeal, spelling: Spelling) -> list[str]:
    played = {spelling.read(card.word) for card in typed_cards(typed)}
    return [spelling.write(card) for card in PACK if card not in played]


def _play(typed: TypedDeal, dealer: int, turned_word: str, spelling: Spelling) -> Deal:
    places: dict[Card, TypedCard] = {}
    for place in typed_cards(typed):
        card = spelling.read(place.word)
        if card in places:
            missing = _never_played(typed, spelling)[0]
            raise IllegalRecordError(messages.REPEATED_CARD, *place, first_trick=places[card].trick, missing=missing)
        places[card] = place
    cards, turned = list(places), spelling.read(turned_word)
    tricks = _tricks(cards, dealer, suit_of(turned))
    hands = _hands(tricks)
    # A wrong trump suit gives tricks to the wrong seats, which then seem not to follow suit: blame the tag.
    if turned not in hands[dealer] and any(_revoke(_tricks(cards, dealer, trump)) is None for trump in SUITS):
        holder = next(seat for seat in SEATS if turned in hands[seat])
        where = (typed.tags["Trump"].line, typed.number, places[turned].trick, turned_word)
        raise IllegalRecordError(messages.TURNED_NOT_HELD, *where, dealer=dealer + 1, seat=holder + 1)
    if revoke := _revoke(tricks):
        seat, card, held = revoke
        later = places[held]
        raise IllegalRecordError(
            messages.MUST_FOLLOW, *places[card], seat=seat + 1, held=later.word, later_trick=later.trick
        )
    return Deal.from_hands(hands, dealer, turned).play_all(cards)


def _tricks(cards: list[Card], dealer: int, trump: str) -> list[Trick]:
    tricks: list[Trick] = []
    for start in range(0, len(cards), 4):
        leader = tricks[-1].winner if tricks else next_seat(dealer)
        tricks.append(Trick(leader, tuple(cards[start : start + 4]), trump))
    return tricks


def _hands(tricks: list[Trick]) -> list[list[Card]]:
    """What each seat held, in the order that it played."""
    plays = [play for trick in tricks for play in trick.plays]
    return [[card for player, card in plays if player == seat] for seat in SEATS]


def _revoke(tricks: list[Trick]) -> tuple[int, Card, Card] | None:
    """The first failure to follow suit: the seat, its card, and one that it should have played."""
    hands = _hands(tricks)
    for done, trick in enumerate(tricks):
        for seat, card in trick.plays[1:]:
            legal = trick.legal(hands[seat][done:])
            if card not in legal:
                return seat, card, legal[0]
    return None
