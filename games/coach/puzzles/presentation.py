"""A puzzle's question, and the verdict on a player's card, as JSON for the page. Neither names a hidden card."""

from dataclasses import asdict, dataclass
from functools import reduce
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from msgspec import convert, to_builtins

from games.bots import Level
from games.bots.coach.hints import why, why_not
from games.bots.coach.remarks import OBVIOUS, Remark
from games.coach.projection import cost_view
from games.coach.sentences import reasons_view
from games.common.refusals import RefusedError
from games.models import Player
from games.replays.reading import Replay
from games.replays.sitters import BOT_NAMES
from games.rules import CLASSIC, SEATS, Card, Deal, DealResult, HouseRules, Score, SeatView
from games.rules.values import rules_view
from games.tables.projection import deal_view, score_view
from games.tables.state import Phase

from . import own
from .puzzle import Puzzle, Solution, Theme, shipped

THEMES = {
    Theme.GUARD_THE_SEVEN: _("Guard the seven"),
    Theme.LOAD_PARTNER: _("Load partner’s trick"),
    Theme.COUNT_TRUMPS: _("Count trumps"),
    Theme.READ_THE_VOIDS: _("Who is out of what"),
    Theme.PLAY_FOR_61: _("Play for 61"),
    Theme.PLAY_FOR_91: _("Play for 91, or for 30"),
    Theme.SAVE_THE_SWEEP: _("Save the sweep"),
}


@dataclass(frozen=True)
class PuzzleInMatch:
    """A puzzle with its match's rules and earlier deals. A shipped one is the first deal under Classic rules."""

    puzzle: Puzzle
    rules: HouseRules = CLASSIC
    earlier: tuple[DealResult, ...] = ()
    replay: str | None = None  # the address of the card that they played there

    @property
    def is_own(self) -> bool:
        return self.replay is not None


def find_puzzle(puzzle_id: str, player: Player | None) -> PuzzleInMatch:
    name = puzzle_id.lower()
    if name in shipped():
        return PuzzleInMatch(shipped()[name])
    row = own.open_to(player).filter(puzzle=name).select_related("deal__match").first() if player else None
    if row is None:
        message = _("There is no such puzzle. It may have been withdrawn, or be made from another player's own cards.")
        raise RefusedError("no_puzzle", message, status=404)
    replay = Replay(row.deal.match)
    puzzle = Puzzle.at(row.deal.replay().rewind(row.index), convert(row.solution, Solution))
    index = replay.deals.index(row.deal)
    address = f"{reverse('replay', args=[replay.match.replay_id])}?deal={index + 1}&card={row.index + 1}"
    return PuzzleInMatch(puzzle, replay.played.rules, replay.played.results[:index], address)


def question_view(found: PuzzleInMatch) -> dict[str, Any]:
    position = found.puzzle.position
    return _snapshot(found, position, position.trick.turn)


def verdict_view(found: PuzzleInMatch, card: Card) -> dict[str, Any]:
    position, solution = found.puzzle.position, found.puzzle.solution
    seat, solved = position.trick.turn, card in solution.accepted
    wrong, right = (solution.tempting, card) if solved else (card, solution.best)
    view = position.view(seat)
    remarks = _explanation(view, right, wrong, found.rules)
    after = _snapshot(found, position.play(seat, card), seat)
    after["match"]["deal"]["turn"], after["you"]["legal"] = None, ()
    return {
        "solved": solved,
        "accepted": solution.accepted,
        "wrong": wrong,
        "cost": cost_view(solution.losses[wrong], found.rules),
        "reasons": reasons_view(remarks, BOT_NAMES),
        "theme": THEMES[solution.theme] if solution.theme else None,
        "after": after,
    }


def _explanation(view: SeatView, right: Card, wrong: Card, rules: HouseRules) -> list[Remark]:
    """Always a reason for the right card, and then any drawback of the wrong one."""
    remarks = why_not(view, wrong, right, rules)
    reasons = [remark for remark in remarks if remark.card == right]
    fallback = min(why(view, right, rules), key=lambda remark: remark.kind in OBVIOUS)
    return [*(reasons or [fallback]), *(remark for remark in remarks if remark.card == wrong)]


def _snapshot(found: PuzzleInMatch, position: Deal, seat: int) -> dict[str, Any]:
    """A position in the shape of a table's view, which the board can draw."""
    view, solver = position.view(seat), {"player": {"id": 0, "name": gettext("You")}, "bot": None}
    return {
        "seats": [solver if each == seat else {"player": None, "bot": Level.CLUB} for each in SEATS],
        "you": {"seat": seat, "hand": view.hand, "legal": view.legal},
        "match": {
            "id": found.puzzle.id,
            "rules": rules_view(found.rules),
            "version": len(position.played),
            "phase": Phase.PLAYING,
            **score_view(reduce(Score.after, found.earlier, Score()), found.rules),
            "results": [asdict(result) for result in found.earlier],
            "winner": None,
            "ending": None,
            "deal": to_builtins(deal_view(position, len(found.earlier) + 1)),
        },
    }
