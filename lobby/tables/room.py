"""What a family's room shows one reader: the noticeboard, the season so far, and who is asking to be let in."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from games.models import Player, Table
from games.tables.line import main_id_of
from games.tables.state import TableState

from . import calls, evenings, noticeboards, recognition
from .members import Family, other_player_with_a_place
from .seasons import Seasons

_NEW_FOR = timedelta(hours=2)


def describe(table: TableState, player: Player | None) -> dict[str, Any]:
    """`table` is the main table or its second one."""
    family = Family(main_id_of(table))
    board, seasons = noticeboards.board_of(family.table_id), Seasons(family)
    evening = evenings.next_evening(board)
    champions = seasons.winners_of(seasons.closed[-1]) if seasons.closed else []
    return {
        "name": board.name,
        "pinned": board.pinned,
        "author": board.author_id,
        "evening": evening,
        "weekly": board.weekly,
        "coming": [
            {"id": each.pk, "name": each.name} for each in family.members if evening and each.coming_to == evening
        ],
        "leaders": [{"name": family.names[each.people[0]], "wins": len(each.won)} for each in seasons.leaders],
        "champions": [names[0] for names in champions if len(names) == 1],
        "members": [{"id": each.pk, "name": each.name} for each in family.members if each.name],
        "call": calls.describe(family),
        "established": _is_established(family),
        "deserted": recognition.is_deserted(family),
        **_for_reader(family, table, player.pk if player else None),
    }


def _is_established(family: Family) -> bool:
    """Whether an unknown browser may well be a member who is coming back. At a new table, nobody is asked."""
    older = Table.objects.filter(id=family.table_id, created_at__lt=timezone.now() - _NEW_FOR)
    return family.has_results or (len(family.members) > 1 and older.exists())


def _for_reader(family: Family, table: TableState, player_id: int | None) -> dict[str, Any]:
    member, requests = family.member_of(player_id), recognition.open_requests(family) if player_id else []
    namesake = member and recognition.namesake_of(family, member)
    return {
        "you": {
            "member": member and member.pk,
            "owner": bool(member and member.owner),
            "needs_link": bool(member and member.owner and not (member.has_link or family.has_account(member))),
            "elsewhere": other_player_with_a_place(family, table, player_id) is not None,
            "namesake": namesake and namesake.pk,
            "asking": next((each.member_id for each in requests if each.player_id == player_id), None),
            "has_one_yes": any(each.agreed for each in requests if each.player_id == player_id),
        },
        "requests": [
            {"id": each.pk, "name": family.names[each.member_id], "to_own": each.player_id is None}
            for each in requests
            if recognition.may_answer(each, member, player_id)
        ],
    }
