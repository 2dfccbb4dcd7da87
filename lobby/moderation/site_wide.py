"""The notice that everyone sees, and the switch that stops new matches."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.functional import lazy
from django.utils.translation import get_language, gettext

from games.common.refusals import RefusedError
from lobby.models.moderation import Decision
from lobby.notifications import outbox

from .log import Grounds, Kind, in_force, record
from .notifications import facts_of

SITE_NOTICE = outbox.Kind("site notice", lambda facts: _wording_of(Decision(**facts)))
RESTART = outbox.Kind("restart", lambda _facts: gettext("New matches can start again."))


@transaction.atomic
def post_notice(grounds: Grounds, portuguese: str = "", span: timedelta | None = None) -> Decision:
    """Show everyone a notice. The decision's reason is its text."""
    until = timezone.now() + span if span else None
    return _announce(record(Kind.NOTICE, grounds, details={"portuguese": portuguese}, until=until))


@transaction.atomic
def stop_new_matches(grounds: Grounds, portuguese: str = "", span: timedelta | None = None) -> Decision:
    if in_force(Kind.STOP).exists():
        raise RefusedError("done", "New matches are already stopped.")
    until = timezone.now() + span if span else None
    return _announce(record(Kind.STOP, grounds, details={"portuguese": portuguese}, until=until))


def _announce(decision: Decision) -> Decision:
    outbox.announce(SITE_NOTICE, facts_of(decision))
    return decision


def announce_restart() -> None:
    outbox.announce(RESTART, {})


def in_force_now() -> list[Decision]:
    return list(in_force(Kind.NOTICE, Kind.STOP).order_by("id"))


def site_notice() -> str:
    return " ".join(_wording_of(decision) for decision in in_force_now())


def require_matches_allowed() -> None:
    if decision := in_force(Kind.STOP).first():
        raise RefusedError("stopped", lazy(_wording_of, str)(decision), status=503)


def _wording_of(decision: Decision) -> str:
    in_portuguese = (get_language() or "").startswith("pt")
    text: str = (in_portuguese and decision.details["portuguese"]) or decision.reason
    if decision.kind == Kind.NOTICE:
        return text
    sentence = gettext("No new match can start for now. Those under way carry on. The reason: %(reason)s")
    return sentence % {"reason": text}
