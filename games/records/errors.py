"""The errors that refuse a record, which quote its text safely. Their sentences are in `messages`."""

import re

# Controls, line ends, halves of a surrogate pair, and the marks that reorder the text around them.
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", text)


def excerpt(text: str, length: int = 40) -> str:
    """Enough of a text to find it again."""
    text = " ".join(text.split())
    return printable(text if len(text) <= length else text[: length - 1] + "…")


class RecordError(ValueError):
    """``str(error)`` is English; ``gettext(error.template) % error.params`` is the same in the player's language.

    Lines, deals and tricks count from 1, and a fault of the whole file is at line 1. `card` is spelled as typed.
    """

    def __init__(
        self,
        template: str,
        line: int,
        deal: int | None = None,
        trick: int | None = None,
        card: str | None = None,
        **details: str | int,
    ) -> None:
        self.template, self.line, self.deal, self.trick, self.card = template, line, deal, trick, card
        params = {"line": line, "deal": deal, "trick": trick, "card": card, **details}
        self.params = {name: excerpt(str(value)) for name, value in params.items() if value is not None}
        super().__init__(template % self.params)


class UnreadableRecordError(RecordError):
    """The text is not a record, or could mean two things."""


class IllegalRecordError(RecordError):
    """The text is clear, and the rules do not allow what it says."""


class FailedProofError(RecordError):
    """The play is legal, and its proof of the shuffle does not hold."""
