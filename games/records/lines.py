"""From a file's bytes to its lines, however it was saved."""

import re
import unicodedata

from games.common.decoding import text_of

from . import messages
from .errors import UnreadableRecordError

MAX_RECORD_BYTES = 256 * 1024

_LINE_END = re.compile(r"\r{0,2}\n|[\r\v\f\x85\u2028\u2029]")  # converting CRLF twice leaves CR CR LF
_INVISIBLE = re.compile(r"[\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\u20e3\ufe00-\ufe0f\ufeff]")
_ORDINAL_MARK = re.compile("[ºª]")  # NFKC would make 2º the two of ouros


def read_lines(data: bytes | str) -> list[str]:
    size = len(data.encode(errors="replace")) if isinstance(data, str) else len(data)
    if size > MAX_RECORD_BYTES:
        raise UnreadableRecordError(messages.TOO_LARGE, 1, limit=MAX_RECORD_BYTES // 1024)
    text = data if isinstance(data, str) else text_of(data)
    if text is None:
        raise UnreadableRecordError(messages.NOT_TEXT, 1)
    lines = _LINE_END.split(text)
    for number, line in enumerate(lines, 1):
        if "\0" in line:
            raise UnreadableRecordError(messages.NOT_TEXT, number)
    return lines


def plain(text: str) -> str:
    """The text in capitals, without invisible characters. Do not use it on a player's name.

    >>> plain(" a♥\ufe0f\u00a0７s ")
    'A♥ 7S'
    """
    if not text.isascii():  # letter by letter, since normalising a long run of accents takes quadratic time
        visible = _ORDINAL_MARK.sub(".", _INVISIBLE.sub("", text))
        text = "".join(unicodedata.normalize("NFKC", letter) for letter in visible)
    return text.upper().strip()
