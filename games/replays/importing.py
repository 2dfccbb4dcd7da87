"""From a match record to an unlisted replay, which counts in nobody's results."""

from dataclasses import asdict

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games import limits
from games.models import Deal, Match, Participant, Player
from games.names import MAX_NAME_LENGTH, tidy
from games.records import Record, RecordError, read_record
from games.refusals import RefusedError
from games.tables.state import Ending

from .listing import PAGE_SIZE, Row, rows_of

# Only a run of ties takes a match past 19 deals. Each deal is weight on the page and seconds of review.
MOST_DEALS = 100
_HIGHEST_SCORE = 2**31 - 1  # the column's; doubled ties can pass it
_TYPED_BYTES = 16 * 1024


def import_record(player: Player, data: bytes | str) -> Match:
    """Raises `RecordError`. Mending a typed record takes many tries, so only a long one is counted when it fails."""
    limits.require_left(limits.Limit.IMPORTS, player.pk)
    is_long = len(data) > _TYPED_BYTES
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
    return _store(record, player)


def imports_of(player: Player, most: int = PAGE_SIZE) -> list[Row]:
    return rows_of(player.imports.filter(hidden=False).order_by("-id")[:most])


@transaction.atomic
def _store(record: Record, importer: Player) -> Match:
    played, now = record.match, timezone.now()
    sweepers = [result.winner for result in played.results if result.sweep]
    match = Match.objects.create(
        origin=Match.Origin.IMPORTED,
        importer=importer,
        played_on=record.date,
        unlisted=True,
        started_at=now,
        ended_at=now,
        ending=Ending.STOPPED if played.winner is None else Ending.WON,
        winner=played.winner,
        score_0=min(played.score.games[0], _HIGHEST_SCORE),
        score_1=min(played.score.games[1], _HIGHEST_SCORE),
        sweeps_0=sweepers.count(0),
        sweeps_1=sweepers.count(1),
        **asdict(played.rules),
    )
    names = [tidy(tidy(name or "")[:MAX_NAME_LENGTH]) for name in record.players]
    Participant.objects.bulk_create(
        Participant(match=match, seat=seat, name=name, starter=True) for seat, name in enumerate(names) if name
    )
    Deal.objects.bulk_create(
        Deal(
            match=match,
            number=number,
            dealer=deal.dealer,
            hands=" ".join(card for hand in deal.hands for card in hand),
            turned=deal.turned,
            played=" ".join(deal.played),
            by_bot=" ".join(card for card in deal.played if card in by_bot),
            proof=asdict(proof) if proof else None,
        )
        for number, (deal, proof, by_bot) in enumerate(
            zip(played.deals, record.proofs, record.bot_cards, strict=True), 1
        )
    )
    return match
