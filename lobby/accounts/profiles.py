"""What a profile shows."""

from dataclasses import dataclass

from games.models import Player
from lobby.matchmaking import ratings
from lobby.models import Rating

from . import results
from .graph import Graph, rating_graph


@dataclass(frozen=True)
class Profile:
    tallies: dict[str, results.Tally]
    partners: list[results.Partner]
    points: int | None
    rank: int | None
    graph: Graph | None


def profile_of(player: Player, *, own: bool) -> Profile:
    rating = Rating.objects.filter(player=player).first()
    tallies, partners = results.results_of(player, own=own)
    return Profile(
        tallies=tallies,
        partners=partners,
        points=ratings.points(rating.mu) if rating else None,
        rank=ratings.rank_of(rating) if rating else None,
        graph=rating_graph(player),
    )
