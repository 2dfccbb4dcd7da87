"""More than four people at a friends' table: the line for a seat, the rotation, and the second table.

This is all that the rest of the site may use. The core's actions reach it only through `hooks.LineHooks`.
"""

from games.tables.hooks import LineHooks

from . import waiting
from .rotating import rotate
from .second_table import (
    KEEP_IN_STEP,
    SECOND,
    SecondTable,
    keep_all_in_step,
    keep_in_step,
    main_id_of,
    table_changed,
    table_for,
)
from .waiting import join_line, line_view, remove_from_line, sit_out

HOOKS = LineHooks(
    serve=waiting.serve,
    remove=waiting.remove,
    replace=waiting.replace,
    match_ended=waiting.note_match,
    configure=waiting.configure,
)

__all__ = [
    "HOOKS",
    "KEEP_IN_STEP",
    "SECOND",
    "SecondTable",
    "join_line",
    "keep_all_in_step",
    "keep_in_step",
    "line_view",
    "main_id_of",
    "remove_from_line",
    "rotate",
    "sit_out",
    "table_changed",
    "table_for",
]
