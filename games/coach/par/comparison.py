"""A finished deal beside its par, as static/js/par/ shows it."""

from typing import Any

from django.db.models import F, Sum
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import rules
from games.bots import Level
from games.models import Par

from .judging import deal_of, judge


def signed(figure: float, places: int = 0) -> str:
    """With a true minus sign, which a screen reader says, and no sign on nought."""
    rounded = round(figure, places)
    return ("+" if rounded > 0 else "−" if rounded < 0 else "") + number_format(abs(rounded), places)


def comparison_of(row: Par) -> dict[str, Any] | None:
    """None unless all forty cards were played, since par's play would reveal the hidden ones."""
    deal = deal_of(row) if row.ended else None
    if deal is None or not deal.is_over:
        return None
    if row.due_at:  # do not wait for the slow queue, which will store the same result
        judge(row, deal)
    pars = deal.rewind(0).play_all(row.line.split())
    parted = next((at for at, card in enumerate(deal.played) if card != pars.played[at]), None)
    return {
        "number": row.number,
        "seat": row.seat,
        "points": row.points,
        "par": row.par,
        "club_version": row.club_version,
        "difference": signed(row.difference or 0),
        "so_far": _so_far(row),
        "note": _note(row),
        "turned": deal.turned,
        "parting": None if parted is None else _parting(deal, pars, parted, row.seat),
    }


def _parting(deal: rules.Deal, pars: rules.Deal, at: int, seat: int) -> dict[str, Any]:
    position, trick = deal.rewind(at), at // 4
    return {
        "trick": trick + 1,
        "own": position.turn == seat,  # or a bot's card was the first to differ
        "hand": position.hand(seat),
        "on_the_table": position.trick.cards,
        "played": deal.played[at],
        "instead": pars.played[at],
        "tricks": [[_trick(line.tricks[each], seat) for line in (deal, pars)] for each in range(trick, 10)],
    }


def _trick(trick: rules.Trick, seat: int) -> dict[str, Any]:
    ours = rules.pair_of(trick.winner) == rules.pair_of(seat)
    return {"cards": trick.cards, "own": dict(trick.plays)[seat], "ours": ours, "points": trick.points}


def _so_far(row: Par) -> str:
    """The match's running total against par. Blank for a first deal, and until every earlier one has its par."""
    earlier = Par.objects.filter(match_id=row.match_id, number__lt=row.number, points__isnull=False)
    if row.number == 1 or earlier.count() < row.number - 1:
        return ""
    total = earlier.aggregate(total=Sum(F("points") - F("par")))["total"] + row.difference
    text = ngettext("%(total)s against par in %(count)s deal.", "%(total)s against par in %(count)s deals.", row.number)
    return text % {"total": signed(total), "count": row.number}


def _note(row: Par) -> str:
    if Level.MASTER in row.bots.split():
        return _("Master does not always play the same way, so Club took its place for par. Your form is unchanged.")
    if not row.for_form or (row.outcome == Par.Outcome.HINTED and row.own_points is None):
        return _("This deal does not count for your form.")
    if row.outcome == Par.Outcome.HINTED:
        return _("For your form, this deal counts as Club would have finished it from your first hint.")
    if row.outcome == Par.Outcome.LEFT and row.own_points is None:
        return _("The players changed during this deal, so it does not count for your form.")
    if row.outcome == Par.Outcome.LEFT:
        return _("The players changed during this deal, so for your form it counts as a deal that you left.")
    return ""
