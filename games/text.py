"""What the released migration 0004 imports. Nothing else does."""

from itertools import combinations

from .common.text import name_words

HEAD_LENGTH = 3


def name_parts(name: str) -> set[str]:
    words = name_words(name)
    runs = (words[first] + "".join(words[rest:]) for first, rest in combinations(range(len(words)), 2))
    return {*runs, *words[-1:], *(word for word in words if len(word) < HEAD_LENGTH)}
