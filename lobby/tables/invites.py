"""Invites: making, replacing and accepting them."""

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.common.refusals import RefusedError
from games.models import Membership, Player
from games.players import habits
from games.tables import access
from games.tables.actions import hosting, lending
from games.tables.actions.guards import not_owner, require_host
from games.tables.opening import open_table
from games.tables.policy import PRIVATE, Policy
from games.tables.state import DEFAULT_BOT, Person, TableState
from games.tables.store import change_table
from lobby.models import Invite

from .members import Family


def path_of(invite: Invite) -> str:
    return reverse("invite", args=[invite.code])


def open_invite(table_id: str) -> Invite | None:
    return Invite.objects.filter(table_id=table_id, revoked_at=None).first()


def invite_for(table: TableState, player: Player | None) -> Invite | None:
    """The table's invite, if this player may be shown it."""
    may_see = player and access.is_let_in(table, player) and not table.is_borrower(player.pk)
    return open_invite(table.id) if may_see else None


def create_table_with_invite(host: Player, policy: Policy = PRIVATE) -> Invite:
    rules, level = habits.usual_rules(host), habits.usual_level(host) or DEFAULT_BOT
    with transaction.atomic():
        habits.remember_language(host.pk)
        table = open_table(policy, [Person.of(host), None, None, None], rules, deals=None, level=level)
        if policy.family:
            Family(table.id).enrol(Person.of(host), owner=True)
        return Invite.objects.create(table_id=table.id)


def replace_invite(table_id: str, host: Player | None) -> None:
    """By an owner, or with None by a moderator. The members keep the table, and are shown the new link."""

    def swap_codes() -> None:
        if Invite.objects.filter(table_id=table_id, revoked_at=None).update(revoked_at=timezone.now()):
            Invite.objects.create(table_id=table_id)

    def replace(table: TableState) -> None:
        family = Family(table.id)
        if host and family.rows and not family.is_owner(host.pk):
            raise not_owner()
        if host and not family.rows:  # a table that has always been public
            require_host(table, Person.of(host))
            lending.require_not_borrower(table, Person.of(host))
        hosting.shut_out_visitors(table, keep=family.players_of(*family.members))
        table.writes.append(swap_codes)

    change_table(table_id, replace)


def require_valid(invite: Invite, table: TableState, player: Player | None) -> None:
    if invite.revoked_at is None or (player and player.pk in table.people):
        return
    if not (player and Family(invite.table_id).member_of(player.pk)):
        raise RefusedError("replaced", _("This link has been replaced. Ask the host for the new one."), status=410)


def accept(table: TableState, player: Player) -> None:
    """Let a player in. Whoever has the link is one of the friends, even while the table is public."""
    let_in(table.id, player)
    if table.is_borrower(player.pk):
        change_table(table.id, lambda lent: lending.add_friend(lent, player.pk))


def let_in(table_id: str, player: Player) -> None:
    Membership.objects.get_or_create(table_id=table_id, player=player)
