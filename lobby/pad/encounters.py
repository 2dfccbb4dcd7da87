"""The league encounters that a score pad can report. It posts to the pair's own link."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from django.urls import reverse

from games.models import Player
from lobby.tournaments import entry_links
from lobby.tournaments.hall.pair_page import to_report
from lobby.tournaments.overview import Overview
from lobby.tournaments.pair_view import PairView

_AHEAD = 4  # of each tournament


def places_of(player: Player) -> Iterator[dict[str, Any]]:
    following = player.followed_entries.filter(tournament__hidden=False, tournament__winners=[])
    for follower in following.select_related("tournament").order_by("-tournament__used_at")[:10]:
        tournament, entry = follower.tournament, follower.entry
        overview = Overview(tournament)
        if entry not in overview.state.entries:
            continue
        view, link = PairView(overview, entry), entry_links.links_of(tournament, [entry])[entry]
        for row in to_report(view)[:_AHEAD]:
            them = next(side.label for side in row.sides if side.entry != entry)
            yield {
                "id": f"{tournament.pk}.{row.encounter.key}",
                "name": f"{tournament.name}, {row.round}: {them}",
                "encounter": {
                    "url": reverse("entry-link", args=[link.code]),
                    "key": row.encounter.key,
                    "pairs": [view.pair.label, them],
                    "rules": asdict(overview.regulation.house_rules),
                    "series": overview.regulation.series,
                },
            }
