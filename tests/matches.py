"""Finished matches, stored without playing their cards."""

from django.utils import timezone

from games import hooks
from games.models import Match, Participant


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
    rules = {"tie": "void", "sweep": "points", "target": 4, "direction": "counterclockwise"}
    match = Match.objects.create(winner=winner, **rules, **defaults | fields)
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
    hooks.match_ended.send(None, match=match)
    return match
