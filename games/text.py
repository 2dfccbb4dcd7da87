"""Text that players type: made safe to show, and comparable."""

import unicodedata

MAX_NAME_LENGTH = 20

_JOINERS = "\u200c\u200d"  # Persian, Indic scripts and emoji need them
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0\u034f"
_MAX_STACKED_MARKS = 3
# Cyrillic and Greek letters that pass for Latin ones.
_LOOKALIKES = str.maketrans("авекмнорстухіјѕԁαβεζηικμνορτυχ", "abekmhopctyxijsdabezhikmnoptyx")


def tidy(text: str) -> str:
    """One line, normalised, without control or direction-changing characters or towers of accents."""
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
    """In lower case, without accents or look-alike letters."""
    letters = unicodedata.normalize("NFKD", name).casefold().translate(_LOOKALIKES)
    return "".join(letter for letter in letters if not unicodedata.combining(letter) and letter not in _JOINERS)


def name_key(name: str) -> str:
    """The same for names that differ only in case, accents, spacing or look-alike letters."""
    return "".join(letter for letter in plain(name) if unicodedata.category(letter)[0] in "LMN")
