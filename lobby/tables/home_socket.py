"""The home page's socket. It says when the reader's tables have changed, and the page then fetches its list again."""

from collections import defaultdict
from collections.abc import Set

from games.models import Membership
from games.runtime.threads import run_low_priority
from games.sockets.consumers import SiteConsumer, open_sockets
from lobby.models import Ticket


class HomeConsumer(SiteConsumer):
    _shown: Set[object] = frozenset()

    @classmethod
    async def catch_up(cls) -> None:
        """Three queries for all the home pages of this process."""
        homes = [each for each in open_sockets.values() if isinstance(each, cls) and each.admitted and each.player]
        now = await run_low_priority(_what_is_going_on, {each.presence.player_id or 0 for each in homes})
        for home in homes:
            latest = now[home.presence.player_id or 0]
            # At first too, unless all is quiet: the page may be older than its socket.
            if latest != home._shown:
                await home.answer({"type": "changed"})
            home._shown = latest


def _what_is_going_on(players: set[int]) -> dict[int, set[object]]:
    found: dict[int, set[object]] = defaultdict(set)
    live = Membership.objects.filter(player__in=players, table__live=True)
    for player, table, revision in live.values_list("player", "table", "table__revision"):
        found[player].add((table, revision))
    for side in ("pair__inviter", "pair__partner"):
        for player, ticket in Ticket.objects.filter(**{f"{side}__in": players}).values_list(side, "pk"):
            found[player].add(ticket)
    return found
