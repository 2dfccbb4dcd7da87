"""The tables that the home page offers to go back to."""

from dataclasses import dataclass

from django.urls import reverse

from games.models import Player
from games.rules import pair_of
from games.tables.everywhere import tables_of
from games.tables.state import Kind

SHOWN = 4


@dataclass(frozen=True)
class Resumable:
    url: str
    kind: str
    in_match: bool
    score: tuple[int, ...]  # us, them


def resumable_tables(player: Player) -> list[Resumable]:
    """Running matches first, then the tables of friends."""
    rows = [row for row in tables_of(player) if row.playing or row.kind in (Kind.PRIVATE, Kind.PUBLIC)]
    offers = []
    for row in sorted(rows, key=lambda row: (not row.playing, row.kind == Kind.SOLO))[:SHOWN]:
        table = row.read()
        games = table.running.score.games if table.running else (0, 0)
        ours_first = games[::-1] if pair_of(table.place_of(player.pk) or 0) else games
        offers.append(Resumable(reverse("table", args=[row.id]), row.kind, row.playing, ours_first))
    return offers
