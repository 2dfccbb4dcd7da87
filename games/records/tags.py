"""Tags: which ones exist, how they are typed, their values, and which one a misspelled name stands for."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from enum import StrEnum
from typing import NamedTuple, TypeVar

from games.rules.house import RULES

from . import messages
from .errors import UnreadableRecordError
from .lines import plain
from .spelling import is_card

SEAT_TAGS = ("Seat1", "Seat2", "Seat3", "Seat4")
BOT_TAGS = tuple(f"{seat}Bot" for seat in SEAT_TAGS)
HASH_TAGS = tuple(f"{place}Hash" for place in ("Server", *SEAT_TAGS))  # in the order of a Proof's places
SECRET_TAGS = tuple(f"{place}Secret" for place in ("Server", *SEAT_TAGS))
MATCH_TAGS = ("Format", "Date", *SEAT_TAGS, *(rule.tag for rule in RULES))
DEAL_TAGS = ("Dealer", "Trump", *BOT_TAGS, *HASH_TAGS, *SECRET_TAGS)
_KNOWN = {name.upper(): name for name in (*MATCH_TAGS, *DEAL_TAGS)}

_DOUBLE, _SINGLE = '"“”„‟«»″＂', "'‘’‚"
_GAP = r"[\s\u200b-\u200f\u2060\ufeff]*+"
_NAME = rf"{_GAP}(?P<name>(?i:seat|player|jogador|lugar)[\s_-]*+[0-9]\w*+|\w[\w.-]*+){_GAP}[:=]?{_GAP}"
_OPENING = re.compile(rf"[^\w\[]*+\[{_NAME}")
_VALUES = [
    re.compile(rf"{value}{_GAP}\]")
    for value in (
        r'"((?:[^"\\]|\\.)*+)"',  # as written, and so tried first: a name may hold any other quote
        *(  # as typed: up to the quote before the bracket, without running into another tag
            rf"[{quotes}]((?:[^\\\[]|\\.|\[(?!\w+\s*[{quotes}])){{0,200}}?)[{quotes}]" for quotes in (_DOUBLE, _SINGLE)
        ),
        rf"([^\[\]{_DOUBLE}]*+)",
    )
]
_ANY_VALUE = re.compile(r"[^\[\]]*+\]")
_ESCAPE = re.compile(rf"\\([\\{_DOUBLE}])")
_ALMOST_A_TAG = [
    re.compile(rf"\[{_NAME}[{_DOUBLE}]"),
    re.compile(rf"^\W*+{_NAME}(?:[{_DOUBLE}]|[^\[\]]*+\])"),
    re.compile(r"(?i)^\W*+(?P<name>tie|sweep|target|dealer)\W++(?:void|carry|double|points|tricks|\d\d?)\W*+$"),
    re.compile(r"(?i)^\W*+(?P<name>deals|count)\W++(?:games|points|\d\d?)\W*+$"),
    re.compile(r"(?i)^\W*+(?P<name>direction)\W++(?:counter\W?)?clockwise\W*+$"),
    re.compile(r"(?i)^\W*+(?P<name>seat\s*+[1-4])\s*+[:=]"),
]

Choice = TypeVar("Choice", bound=StrEnum)

# For recognising a misspelled or translated name. Skipping such a tag would lose a player or change the score.
_SEAT = re.compile(r"(?:PLAYER|NAME|JOGADORA?|LUGAR|NOME|[SEAT]{3,5})0?([1-4])(?:NAME)?")
_OTHER_NAMES = {
    "Date": "DATA",
    "Tie": "EMPATE DRAW",
    "Sweep": "CAPOTE BANDEIRA",
    "Target": "ALVO META OBJETIVO OBJECTIVO GOAL",
    "Direction": "SENTIDO DIREÇÃO DIRECAO",
    "Deals": "MÃOS MAOS HANDS",
    "Count": "CONTAGEM SCORING",
}
_TAG_BY_NAME = {word: tag for tag, others in _OTHER_NAMES.items() for word in (tag.upper(), *others.split())}
_RULE_VALUES = {rule.tag: {str(value).upper() for value in rule.values} for rule in RULES}


class Tag(NamedTuple):
    name: str
    value: str
    line: int

    def number(self, highest: int) -> int:
        digits = plain(self.value)
        if re.fullmatch("[0-9]{1,2}", digits) and 1 <= int(digits) <= highest:
            return int(digits)
        raise UnreadableRecordError(messages.BAD_NUMBER, self.line, tag=self.name, text=self.value, highest=highest)

    def numbers(self, highest: int) -> list[int]:
        return [self._replace(value=word).number(highest) for word in re.findall(r"[^\s,;]+", self.value)]

    def choice(self, choices: Iterable[Choice]) -> Choice:
        by_word = {choice.value.upper(): choice for choice in choices}
        if chosen := by_word.get(re.sub(r"[\s-]", "", plain(self.value))):
            return chosen
        listed = ", ".join(by_word.values())
        raise UnreadableRecordError(messages.BAD_CHOICE, self.line, tag=self.name, text=self.value, choices=listed)


def split_tags(text: str, line: int) -> tuple[list[Tag], str]:
    """The tags that start a line, and the text after them. An unknown tag keeps its name as typed.

    >>> split_tags('[event "Final"] [DEALER “4”] 1. AC', line=7)
    ([Tag(name='event', value='Final', line=7), Tag(name='Dealer', value='4', line=7)], ' 1. AC')
    """
    tags, end = [], 0
    while opening := _OPENING.match(text, end):
        name = _known(opening["name"])
        value = next(filter(None, (form.match(text, opening.end()) for form in _VALUES)), None)
        if name and not value:
            raise UnreadableRecordError(messages.BROKEN_TAG, line, text=text[end:])
        typed = _ESCAPE.sub(lambda escape: "\\" if escape[1] == "\\" else '"', value[1]) if value else ""
        value = value or _ANY_VALUE.match(text, opening.end())
        if value is None or (_starts_a_trick(opening["name"]) and value[0][0] not in _DOUBLE):
            break
        tags.append(Tag(name or opening["name"], typed, line))
        end = value.end()
    return tags, text[end:]


def is_almost_a_tag(text: str) -> bool:
    """Whether skipping this text as a title could lose a name or a house rule."""
    return any(_known(found["name"]) for form in _ALMOST_A_TAG for found in form.finditer(text))


def key_of(text: str) -> str:
    """The text in capitals, with no spaces, hyphens or underscores."""
    return re.sub(r"[\s_-]", "", plain(text))


def quote(value: str) -> str:
    return '"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _starts_a_trick(word: str) -> bool:
    """Whether a bracket opens a trick and not a tag, as in ``[1] AC 2C KC 3C`` and ``[AC, 2C, KC, 3C]``."""
    return word[0].isdigit() or is_card(plain(word))


def _known(name: str) -> str | None:
    return _KNOWN.get(key_of(name))


def intended_tag(tag: Tag) -> str | None:
    """The match's tag that an unknown one stands for. A name that is only similar also needs a value that fits.

    >>> [intended_tag(Tag(*typed, line=1)) for typed in [("Taget", "6"), ("Jogador2", "Rui"), ("Time", "21:00")]]
    ['Target', 'Seat2', None]
    """
    name, value = key_of(tag.name), key_of(tag.value)
    if not plain(tag.value):
        return None
    if seat := _SEAT.fullmatch(name):
        return f"Seat{seat[1]}"
    if name in _TAG_BY_NAME:
        return _TAG_BY_NAME[name]
    fitting = [word for word, known in _TAG_BY_NAME.items() if value in _RULE_VALUES.get(known, ())]
    # Many tags hold a small number, but few hold a word such as "carry".
    similar = get_close_matches(name, fitting, n=1, cutoff=0.75 if value.isdecimal() else 0.5)
    return _TAG_BY_NAME[similar[0]] if similar else None
