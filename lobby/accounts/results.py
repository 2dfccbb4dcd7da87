"""A player's results. A match counts once it is played to its end, where its policy says."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count, Sum

from games.models import Ending, Match, Player
from games.replays.listing import findable
from games.tables.policy import CountsAs, match_policy
from lobby.models import Outcome

PARTNERS_SHOWN = 5


@dataclass
class Tally:
    played: int = 0
    won: int = 0
    sweeps: int = 0  # by their pair
    drawn: int = 0

    @property
    def lost(self) -> int:
        return self.played - self.won - self.drawn

    def add(self, played: int, won: bool | None, sweeps: int) -> None:
        self.played += played
        self.won += played if won else 0
        self.drawn += played if won is None else 0
        self.sweeps += sweeps


class Partner(NamedTuple):
    id: int
    name: str
    user_id: int | None
    played: int
    won: int


def note_outcomes(match: Match) -> None:
    """Store each player's outcome. Leaving is a loss, and someone who came back counts by their last seat."""
    if match.ending != Ending.WON:
        return
    people = list(match.participants.filter(player__isnull=False))
    last_in = {person.seat: person.player_id for person in people}
    outcomes = []
    for player_id, person in {person.player_id: person for person in people}.items():
        pair = person.seat % 2
        outcomes.append(
            Outcome(
                player_id=player_id,
                match=match,
                partner_id=last_in.get((person.seat + 2) % 4),
                won=False if person.left else None if match.winner is None else match.winner == pair,
                sweeps=(match.sweeps_0, match.sweeps_1)[pair],
            )
        )
    Outcome.objects.bulk_create(outcomes, ignore_conflicts=True)


def results_of(player: Player, *, own: bool) -> tuple[dict[str, Tally], list[Partner]]:
    """A tally for each `CountsAs` and for "all", and the usual partners, from the matches that the reader may see."""
    tallies = {name: Tally() for name in (*map(str, CountsAs), "all")}
    by_partner: dict[int, Tally] = defaultdict(Tally)
    groups = player.outcomes.filter(findable(own=own)).values_list("partner", "won", "match__origin", "match__kind")
    for partner, won, origin, kind, played, sweeps in groups.annotate(Count("id"), Sum("sweeps")):
        counts_as = match_policy(origin, kind).counts_as
        if counts_as is None:
            continue
        tallies[counts_as].add(played, won, sweeps)
        tallies["all"].add(played, won, sweeps)
        if partner not in (None, player.pk):
            by_partner[partner].add(played, won, sweeps)
    return tallies, _most_usual(by_partner)


def _most_usual(by_partner: dict[int, Tally]) -> list[Partner]:
    usual = sorted(by_partner, key=lambda key: (-by_partner[key].played, -by_partner[key].won, key))[:PARTNERS_SHOWN]
    players = Player.objects.in_bulk(usual)
    return [
        Partner(key, players[key].name, players[key].user_id, by_partner[key].played, by_partner[key].won)
        for key in usual
        if key in players
    ]
