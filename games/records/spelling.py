"""Cards and tricks as people type them."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from games.rules import RANKS, SUITS, Card, rank_of, suit_of

from .lines import plain

# Each in the order of SUITS: clubs, diamonds, hearts, spades. Only the letter C can mean two suits.
ENGLISH, PORTUGUESE, SYMBOLS = SUITS, "POCE", "♣♦♥♠"

_OTHER_SYMBOLS = str.maketrans("♧♢◆◇◊🔶🔸♡❤♤", "♣♦♦♦♦♦♦♥♥♠")
_RANKS = {rank: rank for rank in RANKS} | {"R": "K", "V": "J", "D": "Q"}
_SUITS = {mark: suit for marks in (ENGLISH, PORTUGUESE, SYMBOLS) for mark, suit in zip(marks, SUITS, strict=True)}

_RANK = re.compile(f"10|[89T{''.join(_RANKS)}]")
_CARD = re.compile(f"(?:{_RANK.pattern})[{''.join(_SUITS)}]")
_WORD = re.compile(rf"(?:[^\W_]|[{SYMBOLS}?\ufffd])+")  # a symbol that an encoding lost is left as ? or U+FFFD
_NUMBER = re.compile("([0-9]{1,3})(?:ST|ND|RD|TH)?")
_TRICK_WORDS = ("TRICK", "VAZA")


@dataclass(slots=True)
class TypedTrick:
    line: int
    number: int | None
    words: list[str]  # each should be a card, but has not been checked


class Spelling(NamedTuple):
    """The suit letters of one deal.

    >>> Spelling(ENGLISH).read("DC"), Spelling(PORTUGUESE).read("DC"), Spelling(PORTUGUESE).write("7C")
    ('QC', 'QH', '7P')
    """

    letters: str

    def read(self, word: str) -> Card:
        mark = word[1]
        return _RANKS[word[0]] + (SUITS[self.letters.index(mark)] if mark in self.letters else _SUITS[mark])

    def write(self, card: Card) -> str:
        return rank_of(card) + self.letters[SUITS.index(suit_of(card))]


def is_card(word: str) -> bool:
    """Whether a word is a rank and a suit. Eights, nines and tens count too."""
    return _CARD.fullmatch(word) is not None


def is_in_pack(word: str) -> bool:
    return is_card(word) and word[:-1] in _RANKS


def split_words(text: str) -> list[str]:
    """Each card is one word, whether it was typed apart or joined to the next.

    >>> split_words("2) a ♡, 7♥r♥ / dc")
    ['2', 'A♥', '7♥', 'R♥', 'DC']
    """
    typed = _WORD.findall(plain(text).translate(_OTHER_SYMBOLS))
    backwards: list[str] = []
    while typed:  # from the end, so that "2 D C" is trick 2 and the dama de copas
        word = typed.pop()
        if word in _SUITS and typed and _RANK.fullmatch(typed[-1]):
            word = typed.pop() + word
        cards = _CARD.findall(word)
        backwards += reversed(cards if "".join(cards) == word else [word])
    return backwards[::-1]


def split_tricks(text: str, line: int) -> list[TypedTrick]:
    """The tricks on a line: several can share one if they are numbered."""
    tricks: list[TypedTrick] = []
    words = [word for word in split_words(text) if word not in _TRICK_WORDS]
    for place, word in enumerate(words, 1):
        number = _NUMBER.fullmatch(word)
        if number and (not tricks or (len(tricks[-1].words) == 4 and place < len(words))):
            tricks.append(TypedTrick(line, int(number[1]), []))
        elif tricks:
            tricks[-1].words.append(word)
        else:
            tricks.append(TypedTrick(line, None, [word]))
    return tricks
