"""Nicknames, and other text that players type."""

import re
import secrets
import unicodedata

from django.utils.translation import gettext_lazy as _

from .refusals import RefusedError

MAX_NAME_LENGTH = 20

_JOINERS = "\u200c\u200d"  # Persian, Indic scripts and emoji need them
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0\u034f"
_MAX_STACKED_MARKS = 3
_BADGES = re.compile("[🤖✓✔☑✅🗸]")
_BOT = re.compile(r"(?<![^\W\d_])(b[o0]t|r[o0]b[o0]t?)(?![^\W\d_])")
# Cyrillic and Greek letters that pass for Latin ones.
_LOOKALIKES = str.maketrans("авекмнорстухіјѕԁαβεζηικμνορτυχ", "abekmhopctyxijsdabezhikmnoptyx")
_GIVEN_NAMES = ("Andorinha", "Azulejo", "Caju", "Castanha", "Cravo", "Gaivota", "Jacarandá", "Palanca", "Sardinha")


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


def _plain(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name).casefold().translate(_LOOKALIKES)
    return "".join(letter for letter in letters if not unicodedata.combining(letter) and letter not in _JOINERS)


def name_key(name: str) -> str:
    """The same for names that differ only in case, accents, spacing or look-alike letters."""
    return "".join(letter for letter in _plain(name) if unicodedata.category(letter)[0] in "LMN")


def clean_name(typed: str) -> str:
    name = tidy(unicodedata.normalize("NFKC", typed))
    if not name_key(name):
        raise RefusedError("bad_name", _("A nickname needs at least one letter or digit."))
    if len(name) > MAX_NAME_LENGTH:
        raise RefusedError("bad_name", _("A nickname has at most %(count)d characters."), count=MAX_NAME_LENGTH)
    if _BADGES.search(name) or _BOT.search(_plain(name)):
        raise RefusedError("bad_name", _("That nickname looks like a bot's or a badge. Please pick another."))
    return name


def given_name() -> str:
    """For someone who has not chosen one."""
    return f"{secrets.choice(_GIVEN_NAMES)} {secrets.randbelow(900) + 100}"
