"""Setting a deal's par, and deciding how much of the deal was the person's own. It runs in the slow queue."""

from django.utils import timezone

from games import clock, rules
from games.bots import Level
from games.common.refusals import RefusedError
from games.models import Deal, Par
from games.tables.pars import PAR
from games.tables.store import read_table

from .playouts import PAR_LEVEL, play_on, seated

_FINDINGS = ("outcome", "par", "line", "points", "own_points")
_WOKEN_AT_ONCE = 200


def judge_and_store(key: str) -> None:
    row = Par.objects.filter(pk=int(key), due_at__isnull=False).select_related("match").first()
    if row is None:
        return
    now = timezone.now()
    if deal := deal_of(row):
        judge(row, deal)
    # If the deal has moved on meanwhile, it is due again.
    as_read = Par.objects.filter(pk=row.pk, due_at=row.due_at, ended=row.ended)
    as_read.update(due_at=None, judged_at=now, **{name: getattr(row, name) for name in _FINDINGS})


def wake_overdue_pars() -> None:
    overdue = Par.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
    for key in overdue.values_list("pk", flat=True)[:_WOKEN_AT_ONCE]:
        clock.wake(PAR, str(key))


def deal_of(row: Par) -> rules.Deal | None:
    """The row's deal: from the archive, or from its table while it is being played."""
    if row.ended:
        return Deal.objects.get(match_id=row.match_id, number=row.number).replay()
    try:
        match = read_table(row.match.table_id or "").running
    except RefusedError:  # closed or set aside; if the deal is ever stored, it is due again
        return None
    if match and match.deal and (match.id, match.deal.number) == (row.match.replay_id, row.number):
        return match.deal.position
    return None


def judge(row: Par, deal: rules.Deal) -> None:
    """Fills in the row's par, points and outcome, without saving it. A par that has been set is never set again."""
    pair = rules.pair_of(row.seat)

    def finished(position: rules.Deal, level: Level) -> rules.Deal:
        return play_on(position, seated(row.bots.split(), row.seat, level), row.match.house_rules, row.club_version)

    if not row.line:
        pars = finished(deal.rewind(0), PAR_LEVEL)
        row.par, row.line = pars.points[pair], " ".join(pars.played) if deal.is_over else ""
    row.points = deal.points[pair] if deal.is_over else None
    outcome, own_cards = _own_part(row, deal)
    row.outcome = outcome
    if outcome is Par.Outcome.PLAYED:
        row.own_points = row.points
    elif _had_a_choice(deal, row.seat, own_cards):
        stand_in = PAR_LEVEL if outcome is Par.Outcome.HINTED else Level.BEGINNER
        row.own_points = finished(deal.rewind(own_cards), stand_in).points[pair]
    else:
        row.own_points = None


def _own_part(row: Par, deal: rules.Deal) -> tuple[Par.Outcome, int]:
    """What first ended the person's unaided play, and after how many cards."""
    played = len(deal.played)
    until = played if row.left_after is None else min(row.left_after, played)
    if row.hinted_after is not None and row.hinted_after <= until:
        return Par.Outcome.HINTED, row.hinted_after
    return (Par.Outcome.PLAYED if until == len(rules.PACK) else Par.Outcome.LEFT), until


def _had_a_choice(deal: rules.Deal, seat: int, cards: int) -> bool:
    position = deal.rewind(0)
    for card in deal.played[:cards]:
        if position.turn == seat and len(position.legal) > 1:
            return True
        position = position.play_all([card])
    return False
