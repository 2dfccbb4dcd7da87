"""A player's own costly cards, which come back to them as puzzles."""

from datetime import timedelta

import numpy as np
from django.db.models import Q, QuerySet
from django.utils import timezone
from msgspec import to_builtins

from games.bots import Mistake
from games.bots.search.stakes import game_points
from games.models import Match, OwnPuzzle, Player
from games.players import limits
from games.replays.reading import Replay
from games.replays.sitters import seated_for
from games.rules import pair_of

from .puzzle import id_of
from .solving import solve_mistake

FIRST_AFTER = timedelta(hours=20)  # the next day, at much the same time or a little earlier
AGAIN_AFTER = timedelta(days=3)


def keep_mistake(replay: Replay, index: int, mistake: Mistake) -> None:
    """Queue a mistake as a puzzle for its player, unless it was in practice or a bot played the card for them."""
    stored, deal = replay.deals[index], replay.played.deals[index]
    sitter = seated_for(replay.participants, stored.number)[mistake.seat]
    is_theirs = replay.match.origin == Match.Origin.PLAYED and mistake.played not in stored.by_bot.split()
    if not (is_theirs and sitter and sitter.player_id):
        return
    kept = OwnPuzzle.objects.filter(player=sitter.player_id)
    if kept.exclude(due_at=None).count() < limits.OWN_PUZZLES_WAITING:
        kept.get_or_create(
            player_id=sitter.player_id,
            puzzle=id_of(deal.rewind(mistake.index).view(mistake.seat)),
            defaults={"deal": stored, "index": mistake.index, "due_at": timezone.now() + FIRST_AFTER},
        )


def examine_next() -> None:
    """Solve the oldest queued mistake, in about a second. It is marked first, so one that fails is not retried."""
    unexamined = OwnPuzzle.objects.filter(examined=False)
    row = unexamined.select_related("deal__match").order_by("id").first()
    if row is None or not unexamined.filter(pk=row.pk).update(examined=True, due_at=None):
        return
    replay, deal = Replay(row.deal.match), row.deal.replay()
    position, score = deal.rewind(row.index), replay.scores[replay.deals.index(row.deal)]
    view = position.view(position.trick.turn)
    payoffs = game_points(replay.played.rules, score, pair_of(view.seat))
    as_read = OwnPuzzle.objects.filter(pk=row.pk)
    if solution := solve_mistake(view, deal.played[row.index], payoffs, np.random.default_rng(row.pk)):
        as_read.update(solution=to_builtins(solution), due_at=row.due_at)
    else:
        as_read.delete()


def open_to(player: Player) -> QuerySet[OwnPuzzle]:
    """The player's own puzzles, except from replays that are closed or hidden: playing one shows all its cards."""
    is_open = Q(deal__match__visible_from=None) | Q(deal__match__visible_from__lte=timezone.now())
    return player.own_puzzles.filter(is_open, solution__isnull=False, deal__match__hidden=False)


def due_for(player: Player) -> QuerySet[OwnPuzzle]:
    return open_to(player).filter(due_at__lte=timezone.now()).order_by("due_at", "id")


def note_answer(player: Player, puzzle_id: str, *, solved: bool) -> None:
    """Only the first answer after a puzzle falls due counts."""
    now = timezone.now()
    player.own_puzzles.filter(puzzle=puzzle_id, due_at__lte=now).update(due_at=None if solved else now + AGAIN_AFTER)
