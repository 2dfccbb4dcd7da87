"""Telling players of a moderator's decision."""

from collections.abc import Iterable
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.players.sanctions import ban_message, end_of, mute_message
from lobby.models import Decision
from lobby.notifications import outbox

from .log import Kind

_SENTENCES = {
    Kind.WARN: _("A moderator has warned you. The reason: %(reason)s"),
    Kind.BAN_ADDRESS: _(
        "Nobody on your internet connection can play with strangers until %(time)s (%(span)s from now). "
        "You can still play with friends and bots. A moderator gave this reason: %(reason)s"
    ),
    Kind.RESET_NAME: _("A moderator has changed your nickname to %(name)s. The reason: %(reason)s"),
    Kind.HIDE_LINE: _("A moderator has hidden one of your messages. The reason: %(reason)s"),
    Kind.HIDE_REPLAY: _("A moderator has hidden one of your replays. The reason: %(reason)s"),
    Kind.HIDE_TOURNAMENT: _("A moderator has hidden your tournament. The reason: %(reason)s"),
    Kind.REMOVE: _("A moderator has removed you from a table. The reason: %(reason)s"),
    Kind.CLOSE_TABLE: _("A moderator has closed your table. The reason: %(reason)s"),
    Kind.REVOKE_INVITE: _("A moderator has replaced your table's invite link. The reason: %(reason)s"),
    Kind.CLEAR_WORDS: _("A moderator has cleared your table's name and pinned line. The reason: %(reason)s"),
    Kind.MAKE_OWNER: _("A moderator has given your table a new owner. The reason: %(reason)s"),
    Kind.WARN_LEAVER: _(
        "You have left several matches before their end, which spoils them for the others. "
        "If it happens again, you will have to wait before you play with strangers."
    ),
    Kind.BAR_LEAVER: _(
        "You have left too many matches before their end. You can play with strangers again at %(time)s "
        "(%(span)s from now), and with friends and bots at any time."
    ),
}


def wording_of(decision: Decision) -> str:
    """In the active language."""
    if decision.until and decision.kind in (Kind.BAN, Kind.MUTE):
        return (ban_message if decision.kind == Kind.BAN else mute_message)(decision.until, decision.reason)
    end = end_of(decision.until) if decision.until else {}
    return str(_SENTENCES[Kind(decision.kind)]) % {"reason": decision.reason, **decision.details, **end}


def facts_of(decision: Decision) -> outbox.Details:
    until = decision.until and decision.until.isoformat()
    return {"kind": decision.kind, "reason": decision.reason, "until": until, "details": decision.details}


def _decision_with(facts: outbox.Details) -> Decision:
    return Decision(**{**facts, "until": facts["until"] and datetime.fromisoformat(facts["until"])})


DECISION = outbox.Kind("decision", lambda facts: wording_of(_decision_with(facts)), until_read=True)
TAKEN_BACK = outbox.Kind("taken back", lambda _facts: gettext("A moderator has taken back a decision about you."))


def send(decision: Decision, player_ids: Iterable[int | None]) -> None:
    outbox.send(DECISION, player_ids, str(decision.pk), facts_of(decision), expires_at=decision.until)


def withdraw(decision: Decision) -> None:
    outbox.withdraw(DECISION, str(decision.pk))
    if decision.kind != Kind.DISMISS:
        outbox.send(TAKEN_BACK, [decision.player_id], str(decision.pk), {}, expires_at=timezone.now())
