"""A hint at a table."""

from django.utils import translation
from django.utils.translation import gettext_lazy as _

from games import bots
from games.bots.coach.hints import why
from games.common.refusals import RefusedError
from games.players import limits
from games.replays.sitters import with_bots
from games.tables import pars
from games.tables.actions.playing import require_turn
from games.tables.commands import Actor, AskHint
from games.tables.protocol import Hint
from games.tables.state import Person
from games.tables.store import read_table

from .sentences import hint_in_words


def give_hint(actor: Actor, table_id: str, asked: AskHint, language: str) -> Hint:
    """Refuses if this player may not ask now. It runs master's search, so keep it off the threads that cards need."""
    table = read_table(table_id)
    match, deal, seat = require_turn(table, Person.of(actor.player), asked.version)
    if not table.hints:
        raise RefusedError("no_hints", _("Hints are off at this table."))
    limits.spend(limits.Limit.HINTS, actor.player.pk)
    pars.note_hint(table, match, deal)
    view = deal.position.view(seat)
    card = bots.hint(view, match.rules, match.score).card
    names = with_bots([each.person.name if each.person else None for each in table.seats])
    with translation.override(language):
        reason = hint_in_words(card, why(view, card, match.rules), names)
    return Hint(asked.version, card, reason)
