"""Reports gather into one open case for each player, until a moderator closes it."""

from django.db import transaction
from django.db.models import Count, Max, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.common.refusals import RefusedError
from games.models import Player
from games.players import limits
from lobby.models.moderation import Case, Decision, Report

from .evidence import Evidence
from .log import Grounds, Kind, lock, record


def open_cases() -> QuerySet[Case]:
    """The most reported first, and among equals the one that has waited longest."""
    return Case.objects.filter(closed_at=None).order_by("-reporters", "id")


def require_someone_else(reporter: Player | None, evidence: Evidence) -> None:
    if reporter == evidence.player:
        raise RefusedError("yourself", _("You cannot report yourself."))


def file_report(reporter: Player, address: str, evidence: Evidence, reason: str, comment: str) -> Case:
    """The same report sent twice is kept once."""
    require_someone_else(reporter, evidence)
    limits.spend(limits.Limit.REPORTS, reporter.pk)
    limits.spend(limits.Limit.REPORTS_FROM_ADDRESS, address)
    player = evidence.player
    with transaction.atomic():
        lock(player)
        case = open_cases().filter(player=player).first() or Case.objects.create(player=player, name=player.name)
        complaint = {
            "reporter": reporter,
            "reason": reason,
            "comment": comment,
            "name": player.name,
            "table_id": evidence.table_id,
            "replay_id": evidence.replay_id,
            "line_id": evidence.line.pk if evidence.line else None,
            "chat": evidence.chat,
        }
        if not case.reports.filter(**complaint).exists():
            case.reports.create(
                reporter_number=reporter.pk, reporter_name=reporter.name, names=evidence.names, **complaint
            )
            case.name = player.name
            _recount(case)
    return case


@transaction.atomic
def dismiss(grounds: Grounds, case: Case) -> Decision:
    if case.closed_at:
        raise RefusedError("done", "This case is already closed.")
    return record(Kind.DISMISS, grounds, case.player)


def close(case: Case, last_report_seen: int) -> bool:
    """Returns whether the case closed. A report that arrived while the moderator was reading keeps it open."""
    if case.reports.filter(pk__gt=last_report_seen).exists():
        return False
    Case.objects.filter(pk=case.pk, closed_at=None).update(closed_at=timezone.now(), address="")
    return True


def reopen(case: Case) -> None:
    Case.objects.filter(pk=case.pk).update(closed_at=None)
    if case.player:
        fold(case.player)


def fold(player: Player) -> None:
    """Make one case of all that are open about a player."""
    if found := list(open_cases().filter(player=player).order_by("id")):
        kept, *others = found
        Report.objects.filter(case__in=others).update(case=kept)
        Decision.objects.filter(case__in=others).update(case=kept)
        Case.objects.filter(pk__in=[case.pk for case in others]).delete()
        _recount(kept)


def recount_reports_by(reporter: Player) -> None:
    for case in open_cases().filter(reports__reporter=reporter).distinct():
        _recount(case)


def _recount(case: Case) -> None:
    who = Coalesce("reporter_id", "reporter_number", output_field=Report._meta.get_field("reporter_number"))
    totals = case.reports.aggregate(reporters=Count(who, distinct=True), latest=Max("created_at"))
    case.reporters, case.reported_at = totals["reporters"], totals["latest"] or case.reported_at
    case.save(update_fields=["name", "reporters", "reported_at"])
