"""A review as JSON for its page. Reasons are not stored, but worked out in the reader's language."""

from functools import lru_cache
from typing import Any

from games.bots.coach.hints import why_not
from games.bots.coach.remarks import Remark
from games.bots.search.stakes import POINTS_A_GAME
from games.models import Review
from games.replays.reading import CARDS, Replay
from games.replays.sitters import names_for
from games.rules import Card, Deal, HouseRules

from .sentences import reasons_view


def review_view(replay: Replay) -> dict[str, Any]:
    review = Review.objects.filter(match=replay.match).first()
    if review is None:
        return {"state": "none", "progress": 0, "deals": []}
    deals = [
        {
            "chances": found["chances"] if len(found["chances"]) > CARDS else None,
            "mistakes": [_mistake_view(replay, index, mistake) for mistake in found["mistakes"]],
            "unjudged": found.get("unjudged", []),
        }
        for index, found in enumerate(review.deals)
    ]
    return {"state": review.state, "progress": review.cards_done / review.cards, "deals": deals}


def cost_view(loss: float, rules: HouseRules) -> dict[str, float]:
    """A mistake's cost in game points, and also in card points if the match adds those up."""
    return {"loss": loss, "points": round(loss * POINTS_A_GAME)} if rules.counts_card_points else {"loss": loss}


def _mistake_view(replay: Replay, index: int, mistake: dict[str, Any]) -> dict[str, Any]:
    rules, names = replay.played.rules, names_for(replay.participants, replay.deals[index].number)
    remarks = _remarks(replay.played.deals[index], mistake["index"], mistake["better"], rules)
    return {**mistake, "cost": cost_view(mistake["loss"], rules), "reasons": reasons_view(remarks, names)}


@lru_cache(maxsize=4096)  # a running review is fetched again and again
def _remarks(deal: Deal, index: int, better: Card, rules: HouseRules) -> list[Remark]:
    position = deal.rewind(index)
    return why_not(position.view(position.trick.turn), deal.played[index], better, rules)
