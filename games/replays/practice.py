"""Playing on from a position, with bots in the other seats."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from django.http import Http404, HttpRequest
from django.utils.translation import gettext_lazy as _

from games.bots import Level
from games.common.refusals import RefusedError
from games.models import Player
from games.players import limits
from games.rules import HouseRules
from games.tables.hooks import TablePurpose
from games.tables.opening import Occupant, open_table
from games.tables.policy import SOLO
from games.tables.sources import Position
from games.tables.state import DEFAULT_BOT, Person, Purpose, TableState

from .reading import Replay, open_replay
from .sitters import seated_for


class TryingAgain(TablePurpose):
    """A practice table's purpose. Its key holds the replay's id, and the deal, card and seat in its URL."""

    name = "again"
    template = "replays/table.html"

    def page_context(self, request: HttpRequest, table: TableState) -> dict[str, Any]:
        """What happened in the match, for a reader who may still open its replay."""
        assert table.purpose
        replay_id, deal, card, seat = table.purpose.key.split()
        try:
            happened = open_replay(replay_id, request).played.results[int(deal) - 1]
        except (Http404, RefusedError):
            return {}
        return {"happened": asdict(happened), "replay_id": replay_id, "deal": deal, "card": card, "seat": seat}


def no_such_position() -> RefusedError:
    return RefusedError("bad_position", _("This replay has no such position to play on from."))


def try_again(replay: Replay, player: Player, *, deal_number: int, cards: int, seat: int) -> TableState:
    """Open a practice table at the match's score, with the same levels of bots."""
    if deal_number > len(replay.deals):
        raise no_such_position()
    stored = replay.deals[deal_number - 1]
    deals = Position(stored.replay().rewind(cards), replay.played.results[: deal_number - 1], replay.match.visible_from)
    sitters = seated_for(replay.participants, stored.number)
    bots = [Level(each.bot) if each and each.bot else DEFAULT_BOT for each in sitters]
    purpose = Purpose(TryingAgain.name, f"{replay.match.replay_id} {deal_number} {cards} {seat + 1}")
    return open_practice(player, seat, replay.match.house_rules, deals, purpose, bots)


def open_practice(
    player: Player,
    seat: int,
    rules: HouseRules,
    deals: Position,
    purpose: Purpose,
    bots: Sequence[Level] = (DEFAULT_BOT,) * 4,
) -> TableState:
    limits.spend(limits.Limit.TABLES, player.pk)
    seats: list[Occupant] = [*bots[:seat], Person.of(player), *bots[seat + 1 :]]
    return open_table(SOLO, seats, rules, deals=deals, purpose=purpose)
