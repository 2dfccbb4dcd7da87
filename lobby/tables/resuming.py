"""The tables that the home page offers to go back to."""

from dataclasses import dataclass

from django.urls import reverse

from games.models import Player
from games.rules import pair_of
from games.tables.memberships import tables_of
from games.tables.policy import POLICIES, Company, Right
from games.tables.store import states_of

SHOWN = 4


@dataclass(frozen=True)
class Resumable:
    url: str
    company: Company
    in_match: bool
    score: tuple[int, ...]  # us, them


def resumable_tables(player: Player) -> list[Resumable]:
    """Running matches first, then the tables of friends."""
    rows = [row for row in tables_of(player) if row.playing or Right.INVITE in POLICIES[row.kind].rights]
    offers = []
    for row, table in states_of(sorted(rows, key=lambda row: (not row.playing, POLICIES[row.kind].solo))[:SHOWN]):
        games = table.running.score.counted(table.running.rules) if table.running else (0, 0)
        ours_first = games[::-1] if pair_of(table.place_of(player.pk) or 0) else games
        offers.append(Resumable(reverse("table", args=[row.id]), table.policy.company, row.playing, ours_first))
    return offers
