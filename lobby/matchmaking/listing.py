"""The lobby: the tables that anyone may sit at or watch."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import Case, Q, When
from django.urls import reverse

from games.models import Player, Table
from games.players import limits
from games.rules import HouseRules
from games.runtime import events
from games.tables import hooks
from games.tables.house_rules import preset_of, rules_in_full, rules_label
from games.tables.policy import PUBLIC, InLobby, Policy, kinds_where
from games.tables.state import TableState
from games.tables.store import states_of
from lobby.models import Invite
from lobby.tables.invites import create_table_with_invite

from .tickets import held_tickets

LOBBY = "lobby"
PAGE_SIZE = 12


def announce(table: TableState, was: Policy) -> None:
    if table.policy.in_lobby is not InLobby.NEVER or was.in_lobby is not InLobby.NEVER:
        events.publish(LOBBY, {"type": "lobby"})


def lobby_page(number: int | str | None) -> dict[str, Any]:
    """A page of the lobby: tables waiting to start, then those with a free seat. Any number gives a page."""
    always = kinds_where(lambda policy: policy.in_lobby is InLobby.ALWAYS)
    in_match = kinds_where(lambda policy: policy.in_lobby is InLobby.IN_MATCH)
    listed = Table.objects.filter(Q(kind__in=always) | Q(kind__in=in_match, playing=True), live=True)
    rank = Case(When(free_seats=0, then=2), When(playing=True, then=1), default=0)
    page = Paginator(listed.order_by(rank, "-created_at", "id"), PAGE_SIZE).get_page(number)
    return {
        "type": "lobby",
        "page": page.number,
        "pages": page.paginator.num_pages,
        "total": page.paginator.count,
        "waiting": held_tickets().count(),
        "tables": [_entry(table) for _row, table in states_of(page)],
    }


def open_public_table(host: Player, address: str) -> Invite:
    limits.spend(limits.Limit.TABLES, host.pk)
    hooks.lobby.require_may_join_strangers(host, address)
    return create_table_with_invite(host, PUBLIC)


def _entry(table: TableState) -> dict[str, Any]:
    """Every field is named here, so that no card leaves by default."""
    match = table.running
    rules = match.rules if match else table.rules
    return {
        "id": table.id,
        "url": reverse("table", args=[table.id]),
        "kind": table.kind,
        "rules": rules,
        "rules_text": _in_words(rules),
        "rated": bool(match and match.rated),
        "score": match.score.counted(match.rules) if match else None,
        "seats": [{"player": seat.next_person, "bot": None if seat.next_person else seat.bot} for seat in table.seats],
        "free_seats": len(table.free_seats),
    }


def _in_words(rules: HouseRules) -> list[str]:
    """The house rules in words: a preset's name, or else each rule."""
    return [rules_label(rules)] if preset_of(rules) else rules_in_full(rules)
