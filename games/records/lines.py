"""From a file's bytes to its lines, however it was saved."""

import codecs
import re
import unicodedata

from . import messages
from .errors import UnreadableRecordError

MAX_RECORD_BYTES = 256 * 1024

_LINE_END = re.compile(r"\r{0,2}\n|[\r\v\f\x85\u2028\u2029]")  # converting CRLF twice leaves CR CR LF
_WIDE_ENCODINGS = (  # UTF-32 first: its mark starts with UTF-16's
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)
_INVISIBLE = re.compile(r"[\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\u20e3\ufe00-\ufe0f\ufeff]")
_ORDINAL_MARK = re.compile("[ºª]")  # NFKC would make 2º the two of ouros


def read_lines(data: bytes | str) -> list[str]:
    size = len(data.encode(errors="replace")) if isinstance(data, str) else len(data)
    if size > MAX_RECORD_BYTES:
        raise UnreadableRecordError(messages.TOO_LARGE, 1, limit=MAX_RECORD_BYTES // 1024)
    lines = _LINE_END.split(data if isinstance(data, str) else _decode(data))
    for number, line in enumerate(lines, 1):
        if "\0" in line:
            raise UnreadableRecordError(messages.NOT_TEXT, number)
    return lines


def plain(text: str) -> str:
    """In capitals, without what keyboards and word processors add unseen. Never for a name.

    >>> plain(" a♥\ufe0f\u00a0７s ")
    'A♥ 7S'
    """
    if not text.isascii():  # letter by letter, since normalising a long run of accents takes quadratic time
        visible = _ORDINAL_MARK.sub(".", _INVISIBLE.sub("", text))
        text = "".join(unicodedata.normalize("NFKC", letter) for letter in visible)
    return text.upper().strip()


def _decode(data: bytes) -> str:
    """Bytes that are no character come out as NUL, to be refused with their line."""
    if encoding := _wide_encoding(data):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError as error:
            return data[: error.start].decode(encoding, errors="replace") + "\0"
    # Line by line, because a file that was edited on two computers may hold both encodings.
    return "".join(map(_decode_line, data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)))


def _wide_encoding(data: bytes) -> str | None:
    for marks, encoding in _WIDE_ENCODINGS:
        if data.startswith(marks):
            return encoding
    if data.count(0) * 8 > len(data):  # UTF-16 with no mark: every other byte of Latin text is zero
        return "utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le"
    return None


def _decode_line(line: bytes) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace").replace("\N{REPLACEMENT CHARACTER}", "\0")
