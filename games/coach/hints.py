"""A hint at a table."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from games import bots
from games.bots.coach.hints import why
from games.bots.coach.remarks import Remark
from games.common.refusals import RefusedError
from games.players import limits
from games.replays.sitters import with_bots
from games.rules import HouseRules, Score, SeatView
from games.tables import pars
from games.tables.actions.playing import require_turn
from games.tables.state import Person
from games.tables.store import read_table

from .sentences import sentence_for


class Question(NamedTuple):
    view: SeatView
    rules: HouseRules
    score: Score
    names: list[str]  # by seat


def question_of(table_id: str, person: Person, version: int) -> Question:
    """The position to give a hint on. Refuses if this player may not ask now."""
    table = read_table(table_id)
    match, deal, seat = require_turn(table, person, version)
    if not table.hints:
        raise RefusedError("no_hints", _("Hints are off at this table."))
    limits.spend(limits.Limit.HINTS, person.id)
    pars.note_hint(table, match, deal)
    names = with_bots([each.person.name if each.person else None for each in table.seats])
    return Question(deal.position.view(seat), match.rules, match.score, names)


def remarks_for(question: Question) -> list[Remark]:
    """The reasons for the hinted card. This runs master's search, so call it off the event loop."""
    view, rules, score, _names = question
    return why(view, bots.hint(view, rules, score).card, rules)


def in_words(question: Question, remarks: list[Remark]) -> str:
    return " ".join(sentence_for(remark, question.names) for remark in remarks)
