"""What a table notes for par as it happens. `games.coach.par` does the thinking, apart from play."""

from functools import partial

from django.db.models import F, Q
from django.utils import timezone

from games import clock
from games.bots import Level
from games.models import Match, Par, Player

from .state import DealState, MatchState, TableState

PAR = "par"


def note_dealt(table: TableState, match: MatchState, number: int) -> None:
    people = [(seat, each.person) for seat, each in enumerate(table.seats) if each.person]
    if not table.policy.par or len(people) != 1:
        return
    [(seat, person)] = people
    levels = [each.bot for each in table.seats if each.bot]
    row = Par(
        number=number,
        player_id=person.id,
        seat=seat,
        bots=" ".join(levels),
        club_version=match.club_version,
        # Par cannot meet `master`, whose search differs from run to run.
        for_form=table.policy.form and Level.MASTER not in levels,
        dealt_at=timezone.now(),
    )
    table.writes.append(partial(_open, row, match.id))


def note_hint(table: TableState, match: MatchState, deal: DealState) -> None:
    """Stored at once, before the hint is given."""
    if table.policy.par:
        rows = Par.objects.filter(match__replay_id=match.id, number=deal.number, hinted_after=None)
        rows.update(hinted_after=len(deal.played))


def note_left(table: TableState, match: MatchState, deal: DealState) -> None:
    if table.policy.par:
        rows = Par.objects.filter(match__replay_id=match.id, number=deal.number, left_after=None)
        table.writes.append(partial(rows.update, left_after=len(deal.played)))


def note_ended(table: TableState, match: MatchState, deal: DealState) -> None:
    if table.policy.par:
        table.writes.append(partial(_close, match.id, deal.number))


def _close(match_id: str, number: int) -> None:
    if key := Par.objects.filter(match__replay_id=match_id, number=number).values_list("pk", flat=True).first():
        Par.objects.filter(pk=key).update(ended=True, due_at=timezone.now())
        clock.wake(PAR, str(key))


def _open(row: Par, match_id: str) -> None:
    """Any deal that the player has waiting at another table is judged as it stands, so that it cannot be parked."""
    if not Player.objects.filter(pk=row.player_id).exists():
        return
    may_have_moved = Q(judged_at=None) | Q(match__table__live=True) | Q(match__table__used_at__gte=F("judged_at"))
    Par.objects.filter(may_have_moved, player_id=row.player_id, ended=False, for_form=True).update(due_at=row.dealt_at)
    row.match = Match.objects.only("id").get(replay_id=match_id)
    row.save()
