"""Other people's text, made safe to print."""

import re

# Controls, line ends, halves of a surrogate pair, and the marks that reorder the text around them.
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", text)


def excerpt(text: str, length: int = 40) -> str:
    """Enough of a text to find it again."""
    text = " ".join(text.split())
    return printable(text if len(text) <= length else text[: length - 1] + "…")
