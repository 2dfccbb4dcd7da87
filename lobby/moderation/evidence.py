"""What a report keeps: only what its reporter could see, and only about a player who was there."""

from dataclasses import dataclass, field
from typing import Any

from django.db.models import Max, QuerySet
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from games.common.refusals import RefusedError
from games.models import ChatLine, Match, Participant, Player, Table
from games.tables import access, projection
from games.tables.actions import chat
from games.tables.memberships import is_known_to
from games.tables.state import TableState
from games.tables.store import state_of
from lobby.models import Noticeboard

LINES_BEFORE, LINES_AFTER = 20, 10


@dataclass
class Evidence:
    player: Player
    table_id: str = ""
    replay_id: str = ""
    line: ChatLine | None = None
    names: list[str] = field(default_factory=list)
    chat: list[dict[str, Any]] = field(default_factory=list)
    quotable_line: ChatLine | None = None  # the report page must not be a way to read what the table no longer shows


def nothing_to_report() -> RefusedError:
    text = _("There is nothing to report here. It may have been removed already.")
    return RefusedError("unknown", text, status=404)


def gather(
    reporter: Player | None, player: int, table: str = "", line: int | None = None, replay: str = ""
) -> Evidence:
    """From the ids in a report's link."""
    evidence = Evidence(_found(Player.objects.filter(pk=player)))
    if line is not None:
        evidence.line = _found(ChatLine.objects.filter(pk=line, player=evidence.player))
        table = evidence.line.table_id
    if table:
        _add_table(evidence, state_of(_found(Table.objects.filter(pk=table))), reporter)
    if replay:
        _add_replay(evidence, _found(Match.objects.filter(replay_id=replay, hidden=False).exclude(ending="")))
    if not (table or replay or is_known_to(reporter, evidence.player)):
        raise nothing_to_report()
    return evidence


def _found(rows: QuerySet[Any]) -> Any:
    row = rows.first()
    if row is None:
        raise nothing_to_report()
    return row


def _was_at(table: TableState, player: Player) -> bool:
    return (
        access.is_let_in(table, player)
        or ChatLine.objects.filter(table_id=table.id, player=player).exists()
        or Participant.objects.filter(match__table_id=table.id, player=player).exists()
    )


def _add_table(evidence: Evidence, table: TableState, reporter: Player | None) -> None:
    if not _was_at(table, evidence.player) or not (table.policy.open_to_all or (reporter and _was_at(table, reporter))):
        raise nothing_to_report()
    lines = ChatLine.objects.filter(table_id=table.id, hidden=False)
    let_in = table.policy.open_to_all or access.is_let_in(table, reporter)
    if let_in and projection.may_watch(table, projection.Reader.of(reporter)):
        evidence.replay_id = table.match.id if table.match else ""
        evidence.names = [seat.person.name if seat.person else "" for seat in table.seats]
    else:  # put out by the host, perhaps: they were surely there until their own last word
        lines = lines.filter(pk__lte=lines.filter(player=reporter).aggregate(last=Max("pk"))["last"] or 0)
    if evidence.line and not lines.filter(pk=evidence.line.pk).exists():
        raise nothing_to_report()
    evidence.table_id, evidence.chat = table.id, _copy_of(_around(lines, evidence.line), evidence.player)
    if evidence.line and evidence.line in chat.latest_lines(table):
        evidence.quotable_line = evidence.line
    if let_in and table.policy.permanent:
        evidence.chat = _words_by(evidence.player, table.id) + evidence.chat


def _words_by(accused: Player, table_id: str) -> list[dict[str, Any]]:
    """The table's name and pinned line, if they are theirs, as lines of the chat."""
    return [
        {
            "id": None,
            "accused": True,
            "name": accused.name,
            "text": f"{what}: {words}",
            "at": board.changed_at.isoformat(),
        }
        for board in Noticeboard.objects.filter(table_id=table_id, author=accused)
        for what, words in (("The table's name", board.name), ("The pinned line", board.pinned))
        if words
    ]


def _around(lines: QuerySet[ChatLine], line: ChatLine | None) -> list[ChatLine]:
    if line is None:
        return list(lines.order_by("-pk")[: LINES_BEFORE + LINES_AFTER])[::-1]
    before = list(lines.filter(pk__lt=line.pk).order_by("-pk")[:LINES_BEFORE])[::-1]
    return [*before, line, *lines.filter(pk__gt=line.pk).order_by("pk")[:LINES_AFTER]]


def _copy_of(lines: list[ChatLine], accused: Player) -> list[dict[str, Any]]:
    with translation.override("en"):
        return [
            {
                "id": line.pk,
                "accused": line.player_id == accused.pk,
                "name": line.name,
                "text": chat.wording_of(line),
                "at": line.created_at.isoformat(),
            }
            for line in lines
        ]


def _add_replay(evidence: Evidence, match: Match) -> None:
    participants = list(match.participants.all())
    if evidence.player.pk not in {match.importer_id, *(participant.player_id for participant in participants)}:
        raise nothing_to_report()
    evidence.replay_id = match.replay_id
    evidence.names = [
        " / ".join(each.name for each in participants if each.seat == seat and each.name) for seat in range(4)
    ]
