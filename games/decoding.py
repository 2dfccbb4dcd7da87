"""The text in a file that somebody saved. Needs no Django."""

from math import inf

from charset_normalizer import from_bytes

# With every encoding to choose from, it garbles "João".
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be", "cp1252"]


def text_of(data: bytes) -> str | None:
    """None if the bytes fit none of the encodings."""
    # Cards and nicknames look like noise to the library, so no reading is dropped for that, and UTF-8, which is what
    # we write, goes before the rest of its ranking.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf)
    best = min(readings, key=lambda reading: reading.encoding != "utf_8" or b"\0" in data, default=None)
    return None if best is None else str(best)
