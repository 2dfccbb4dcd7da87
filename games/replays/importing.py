"""From a match record to an unlisted replay, which counts in nobody's results."""

from django.utils.translation import gettext_lazy as _

from games.common.refusals import RefusedError
from games.models import Match, Player
from games.players import limits
from games.records import RecordError, read_record
from games.tables import archive

from .listing import PAGE_SIZE, Row, rows_of

# Only ties take a match past 19 deals. Each deal makes the page larger and the review slower.
MOST_DEALS = 100
_SHORT_RECORD_BYTES = 16 * 1024


def import_record(player: Player, data: bytes | str) -> Match:
    """Raises `RecordError`. A short record that fails does not use up the limit, since it may take many tries."""
    limits.require_left(limits.Limit.IMPORTS, player.pk)
    is_long = len(data) > _SHORT_RECORD_BYTES
    try:
        record = read_record(data)
    except RecordError:
        if is_long:
            limits.spend(limits.Limit.IMPORTS, player.pk)
        raise
    limits.spend(limits.Limit.IMPORTS, player.pk)
    if len(record.match.deals) > MOST_DEALS:
        text = _("This record has %(count)d deals. A replay holds at most %(most)d.")
        raise RefusedError("too_many_deals", text, count=len(record.match.deals), most=MOST_DEALS)
    return archive.store_record(record, player)


def imports_of(player: Player, most: int = PAGE_SIZE) -> list[Row]:
    return rows_of(player.imports.filter(hidden=False).order_by("-id")[:most])
