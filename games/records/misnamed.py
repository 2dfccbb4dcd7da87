"""Unknown tags that were surely meant as known ones. Skipping such a tag would lose a name or change the score."""

import re
from difflib import get_close_matches

from games.rules.house import RULES

from .lines import plain
from .tags import Tag, key_of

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
_TAGS = {word: tag for tag, others in _OTHER_NAMES.items() for word in (tag.upper(), *others.split())}
_VALUES = {rule.tag: {str(value).upper() for value in rule.values} for rule in RULES}


def meant_as(tag: Tag) -> str | None:
    """The match's tag that an unknown one stands for. A name that is only similar also needs a value that fits.

    >>> [meant_as(Tag(*typed, line=1)) for typed in [("Taget", "6"), ("Jogador2", "Rui"), ("Time", "21:00")]]
    ['Target', 'Seat2', None]
    """
    name, value = key_of(tag.name), key_of(tag.value)
    if not plain(tag.value):
        return None
    if seat := _SEAT.fullmatch(name):
        return f"Seat{seat[1]}"
    if name in _TAGS:
        return _TAGS[name]
    fitting = [word for word, known in _TAGS.items() if value in _VALUES.get(known, ())]
    # Many tags hold a small number, but few hold a word such as "carry".
    similar = get_close_matches(name, fitting, n=1, cutoff=0.75 if value.isdecimal() else 0.5)
    return _TAGS[similar[0]] if similar else None
