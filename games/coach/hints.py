"""The coach's hint, in words."""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

from games import bots
from games.bots import Reason
from games.players import limits
from games.refusals import RefusedError
from games.rules import HouseRules, Score, SeatView
from games.tables.actions.playing import require_turn
from games.tables.state import Person
from games.tables.store import read_table

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

_SUITS = {"C": _("clubs"), "D": _("diamonds"), "H": _("hearts"), "S": _("spades")}

SENTENCES: "dict[Reason, StrOrPromise]" = {
    Reason.ONLY_CARD: _("It is the only card you can play."),
    Reason.WINS_DEAL: _("This trick is sure to be your pair's, and it takes you past 60 points."),
    Reason.SURE_WINNER: _("No opponent can beat this card."),
    Reason.CASH_ACE: _("Cash your ace while no opponent is known to be out of %(suit)s."),
    Reason.TOP_CARD: _("No other player has a higher card in %(suit)s."),
    Reason.PARTNER_MAY_TRUMP: _("Your partner is out of %(suit)s and may be able to trump."),
    Reason.DRAW_TRUMPS: _("Leading a trump draws one from each opponent who has any."),
    Reason.FORCE_TRUMP: _("An opponent is out of %(suit)s and would have to spend a trump to take this trick."),
    Reason.MAKE_VOID: _("This is your last card in %(suit)s, and you hold a trump for when that suit is led again."),
    Reason.EMPTY_LEAD: _("This lead risks none of your points."),
    Reason.LOAD_SAFE: _("Your partner's trick is safe, so add points to it."),
    Reason.LOAD_HOPEFUL: _("Your partner is winning the trick so far, and this adds points to it."),
    Reason.LEAVE_TO_PARTNER: _("Your partner is winning the trick so far, and this card leaves it that way."),
    Reason.TRUMP: _("You are out of %(suit)s, and this trump beats the cards played so far."),
    Reason.TAKE_OVER: _("This beats the cards played so far."),
    Reason.THROW_EMPTY: _("You cannot win this trick, and this card gives no points away."),
    Reason.THROW_CHEAPEST: _("You cannot win this trick, and no card you can play gives away fewer points."),
    Reason.KEEP_WINNER: _("This keeps your stronger card for a later trick."),
    Reason.PARTNER_TO_PLAY: _(
        "Your partner has yet to play, and these points are yours if your partner takes the trick."
    ),
    Reason.JUDGEMENT: _("Weighing the cards still to come, the bot would play this one."),
}


class Question(NamedTuple):
    view: SeatView
    rules: HouseRules
    score: Score


def question_of(table_id: str, person: Person, version: int) -> Question:
    """What the coach is told, if this player may ask now."""
    table = read_table(table_id)
    match, deal, seat = require_turn(table, person, version)
    if not table.hints:
        raise RefusedError("no_hints", _("Hints are off at this table."))
    limits.spend(limits.Limit.HINTS, person.id)
    return Question(deal.position.view(seat), match.rules, match.score)


def sentence_for(hint: bots.Hint) -> str:
    """In the active language."""
    return str(SENTENCES[hint.reason]) % {"suit": _SUITS.get(hint.suit or "", "")}
