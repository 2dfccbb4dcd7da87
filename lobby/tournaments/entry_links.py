"""Each pair's own link, and the players who belong to a pair."""

from collections.abc import Collection

from django.db import transaction

from games.codes import new_secret
from games.models import Player
from lobby.models import EntryLink, Follower, Tournament
from lobby.notifications import outbox

from . import store


def links_of(tournament: Tournament, entries: Collection[int]) -> dict[int, EntryLink]:
    return {link.entry: link for link in tournament.entry_links.filter(entry__in=entries)}


@transaction.atomic
def replace_link(tournament: Tournament, entry: int) -> None:
    """Whoever had the old link no longer speaks for the pair."""
    tournament.entry_links.filter(entry=entry).update(code=new_secret())
    outbox.withdraw_all(tournament.pk, tournament.followers.filter(entry=entry).values_list("player", flat=True))
    tournament.followers.filter(entry=entry).delete()
    tournament.reported_results.filter(entry=entry).delete()


def follow(link: EntryLink, player: Player) -> None:
    if not Follower.objects.filter(tournament=link.tournament_id, player=player, entry=link.entry).exists():
        Follower.objects.update_or_create(
            tournament_id=link.tournament_id, player=player, defaults={"entry": link.entry}
        )


def entry_of(tournament: Tournament, player: Player | None) -> int | None:
    """The pair whose link this player has opened, or else the one that they are an entrant of."""
    if player is None:
        return None
    state = store.progress_of(tournament).state
    if (followed := tournament.followers.filter(player=player).first()) and followed.entry in state.entries:
        return followed.entry
    entrant = tournament.entrants.filter(player=player).first()
    return state.entry_with(entrant.person) if entrant else None
