"""Finished matches, stored without playing their cards."""

from django.utils import timezone

from games.models import Match, Participant
from games.tables import archive
from games.tables.policy import match_policy


def finished_match(players, winner=0, left=(), **fields):
    """`players` are by seat, with None for a bot; `left` are seats. Matchmade, and rated if four play, by default."""
    defaults = {
        "kind": "matchmade",
        "rated": all(players) and "kind" not in fields,
        "ending": "won",
        "ended_at": timezone.now(),
        "score_0": 1 if winner else 4,
        "score_1": 4 if winner else 1,
    }
    fields = defaults | fields
    fields.setdefault("unlisted", not match_policy(fields.get("origin", "played"), fields["kind"]).listed)
    match = Match.objects.create(winner=winner, **fields)
    Participant.objects.bulk_create(
        Participant(
            match=match,
            seat=seat,
            player=player,
            name=player.name if player else "",
            bot="" if player else "club",
            starter=True,
            left=seat in left,
        )
        for seat, player in enumerate(players)
    )
    archive.announce_end(match)
    return match
