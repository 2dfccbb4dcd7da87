"""Playing on from a position of a replay, with bots in the other seats."""

from django.utils.translation import gettext_lazy as _

from games import limits
from games.models import Player
from games.refusals import RefusedError
from games.tables.creation import create_solo_table
from games.tables.state import Person, TableState

from .archive import Replay


def no_such_position() -> RefusedError:
    return RefusedError("bad_position", _("This replay has no such position to play on from."))


def try_again(replay: Replay, player: Player, *, deal_number: int, cards: int, seat: int) -> TableState:
    if deal_number > len(replay.deals):
        raise no_such_position()
    limits.spend(limits.Limit.TABLES, player.pk)
    position = replay.deals[deal_number - 1].replay().rewind(cards)
    return create_solo_table(Person.of(player), rules=replay.match.house_rules, seat=seat, practice=position)
