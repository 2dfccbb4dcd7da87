"""The text in a file that somebody saved. Needs no Django."""

from math import inf

from charset_normalizer import from_bytes

_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
# With every encoding to choose from, the library garbles "João".
_ENCODINGS = [*_UNICODE, "cp1252", "mac_roman", "cp850"]


def text_of(data: bytes) -> str | None:
    """None if the bytes fit none of the encodings."""
    # Cards and nicknames are not prose, so the library must neither reject them as noise nor guess their language.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, language_threshold=inf)
    # `readings.best()` takes some UTF-8 for another encoding: it garbles ♣ ♦ ♥ ♠, and nicknames in our own records.
    best = min(readings, key=lambda reading: reading.encoding != "utf_8" or b"\0" in data, default=None)
    return None if best is None else str(best)
