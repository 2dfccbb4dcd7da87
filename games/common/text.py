"""Text that players type: made safe to show, and comparable."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count
from typing import TypeVar

MAX_NAME_LENGTH = 20

Who = TypeVar("Who")

_JOINERS = "\u200c\u200d"  # Persian, Indic scripts and emoji need them
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0\u034f"
_MAX_STACKED_MARKS = 3
_PLAIN = re.compile("[\t -~À-ÿ]*")
_NUMBERED = re.compile(r" \([0-9]{1,2}\)$")  # as in static/js/board/names.js
# Cyrillic and Greek letters that pass for Latin ones.
_LOOKALIKES = str.maketrans("авекмнорстухіјѕԁαβεζηικμνορτυχ", "abekmhopctyxijsdabezhikmnoptyx")


def tidy(text: str) -> str:
    """The text as one normalised line, without control characters, direction marks or stacked accents."""
    if _PLAIN.fullmatch(text):  # a fast path: a sheet has tens of thousands of cells
        return " ".join(text.split())
    kept: list[str] = []
    marks = 0
    for character in " ".join(text.split()):
        category = unicodedata.category(character)
        if (category in ("Cc", "Cf", "Cs", "Co") and character not in _JOINERS) or character in _BLANK_LETTERS:
            continue
        marks = marks + 1 if category[0] == "M" or character in _JOINERS else 0
        if marks <= _MAX_STACKED_MARKS:
            kept.append(character)
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).strip(_JOINERS + " ").split())


def plain(name: str) -> str:
    """The text in lower case, without accents or look-alike letters."""
    letters = unicodedata.normalize("NFKD", name).casefold().translate(_LOOKALIKES)
    return "".join(letter for letter in letters if not unicodedata.combining(letter) and letter not in _JOINERS)


@lru_cache(maxsize=4096)  # a list of matches asks for the same few again and again
def name_key(name: str) -> str:
    """A key that is equal for names that differ only in case, accents, spacing or look-alike letters."""
    return "".join(letter for letter in plain(name) if unicodedata.category(letter)[0] in "LMN")


def name_words(name: str) -> list[str]:
    """The `name_key` of each word in a name."""
    spaced = "".join(
        f" {this}" if _starts_word(last, this) else this for last, this in zip(f" {name}", name, strict=False)
    )
    return [key for word in spaced.split() if (key := name_key(word))]


def search_keys(name: str) -> str:
    """The text that searches match: a key starting at each word. "Ana Rita" gives " anarita rita"."""
    words = name_words(name)
    return "".join(" " + "".join(words[first:]) for first in range(len(words)))


def _starts_word(last: str, this: str) -> bool:
    """Whether a new word starts here, as in Ana-Rita, AnaRita and ana92."""
    if unicodedata.category(this)[0] not in "LMN":
        return True
    return last.isdigit() != this.isdigit() or (last.islower() and this.isupper())


def namesakes(name: str) -> Iterator[str]:
    """The display names for people who share a name: Maria, Maria (2), Maria (3)..."""
    yield name
    bare = without_number(name)
    for number in count(2):
        mark = f" ({number})"
        yield bare[: MAX_NAME_LENGTH - len(mark)].rstrip() + mark


def without_number(name: str) -> str:
    return _NUMBERED.sub("", name)


def is_numbered(name: str) -> bool:
    return _NUMBERED.search(name) is not None


def told_apart(named: Iterable[tuple[Who, str]]) -> dict[tuple[Who, str], str]:
    """A distinct display name for each person. The first with a name keeps it, and later ones are numbered."""
    people = list(dict.fromkeys(named))
    owners = {name_key(name): who for who, name in reversed(people)}
    return {
        (who, name): next(called for called in namesakes(name) if owners.setdefault(name_key(called), who) == who)
        for who, name in people
    }
