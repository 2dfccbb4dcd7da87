"""The changes that only an owner makes. A GET says what one will do and asks, and a POST makes it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.common.pages import get_or_post
from games.common.refusals import RefusedError
from games.models import Player
from games.players import limits
from games.tables.actions.guards import not_owner
from lobby.models import Member, SeasonResult

from . import invites, members, owning, recognition, results
from .members import Family
from .pages import about, as_owner, member_asked_for, number_in
from .seasons import Seasons
from .standings_views import result_row


@dataclass(frozen=True)
class Asked:
    """What the request's address names."""

    request: HttpRequest
    family: Family
    owner: Player

    def number(self, name: str) -> int:
        return number_in(self.request.GET.get(name)) or 0

    @property
    def member(self) -> Member:
        return member_asked_for(self.family, self.number("member"))

    @property
    def name(self) -> dict[str, str]:
        return {"name": self.family.names[self.member.pk]}

    @property
    def you(self) -> Member:
        member = self.family.member_of(self.owner.pk)
        if member is None or not member.owner:
            raise not_owner()
        return member

    def url(self, name: str, *args: object) -> str:
        return reverse(name, args=[self.family.table_id, *args])


@dataclass(frozen=True)
class Change:
    question: str
    effects: list[str]
    button: str
    make: Callable[[], object]
    then: str = ""  # where to go afterwards, if not back
    danger: bool = False
    extra: dict[str, Any] = field(default_factory=dict)  # for the template


@get_or_post
@never_cache
def change(request: HttpRequest, table_id: str, what: str) -> HttpResponse:
    table, family, owner = as_owner(request, table_id)
    if what not in CHANGES:
        raise Http404
    plan, back = CHANGES[what]
    context = {**about(table, family), "back": reverse(back, args=[table.id])}
    try:
        if request.method != "POST":
            return render(request, "family/confirm.html", context | {"change": plan(Asked(request, family, owner))})
        limits.spend(limits.Limit.TABLE_EDITS, owner.pk)
        with members.changing(table.id) as latest:
            if not latest.is_owner(owner.pk):
                raise not_owner()
            made = plan(Asked(request, latest, owner))
            made.make()
    except RefusedError as refusal:
        return render(request, "family/confirm.html", context | {"refusal": refusal}, status=refusal.status)
    return redirect(made.then or context["back"])


@require_safe
@never_cache
def rows(request: HttpRequest, table_id: str) -> HttpResponse:
    """Choosing two rows to join, or one to part."""
    table, family, _owner = as_owner(request, table_id)
    with_results = set[int]().union(*results.members_in(family))
    people = [
        row for row in family.rows.values() if not row.joined_to_id and (row.pk in with_results or not row.removed)
    ]
    context = {
        **about(table, family),
        "people": [(row.pk, family.names[row.pk]) for row in people],
        "joined": [(row, family.names[row.pk]) for row in family.rows.values() if row.joined_to_id],
    }
    return render(request, "family/rows.html", context)


def _add_owner(asked: Asked) -> Change:
    effect = _("They will be able to do all that you can, even remove you or delete the table.")
    make = partial(owning.set_owner, asked.member, owner=True)
    return Change(_("Make %(name)s an owner too?") % asked.name, [effect], _("Make them an owner"), make)


def _drop_owner(asked: Asked) -> Change:
    if asked.family.owners == [asked.member]:
        raise RefusedError("only_owner", _("A table needs an owner. Hand it to someone else first."))
    make = partial(owning.set_owner, asked.member, owner=False)
    question = _("Should %(name)s stop being an owner?") % asked.name
    return Change(question, [_("They stay a member, with their results.")], _("Yes"), make)


def _hand_on(asked: Asked) -> Change:
    def make() -> None:
        owning.set_owner(asked.you, owner=False)
        owning.set_owner(asked.member, owner=True)

    effect = _("You stay a member, but no longer an owner. Only an owner can give the table back.")
    return Change(_("Hand the table to %(name)s?") % asked.name, [effect], _("Hand it on"), make)


def _remove(asked: Asked) -> Change:
    if asked.member == asked.you:
        raise RefusedError("yourself", _("To leave this table, drop it from My tables."))

    def make() -> None:
        if asked.request.POST.get("replace"):
            invites.replace_invite(asked.family.table_id, asked.owner)
        owning.remove(asked.family, asked.member)

    effect = _("They lose their place at the table. Their results stay in the standings.")
    extra = {"option": _("Replace the invite link too, or it lets them in again. The other members keep the table.")}
    return Change(_("Remove %(name)s?") % asked.name, [effect], _("Remove"), make, danger=True, extra=extra)


def _new_link(asked: Asked) -> Change:
    is_you = asked.member == asked.you
    effects = [
        _("The old link stops working."),
        _("The table forgets all your other devices.")
        if is_you
        else _("The table forgets all their devices, until they open the new link."),
    ]
    make = partial(owning.replace_link, asked.family, asked.member, keep=asked.owner)
    then = "" if is_you else asked.url("table-member", asked.member.pk)
    return Change(_("Make a new personal link for %(name)s?") % asked.name, effects, _("Make a new link"), make, then)


def _join(asked: Asked) -> Change:
    family = asked.family
    ids = asked.number("one"), asked.number("other")
    chosen = {family.whole(row) for row in ids if row in family.rows}
    if len(chosen) != 2:
        raise RefusedError("not_two", _("Choose two different rows of the standings."))
    kept, other = sorted(chosen, key=lambda row: (not row.owner, not family.has_account(row), not row.name, row.pk))
    if results.have_met(family, kept, other):
        raise RefusedError("have_met", _("Those two have played in the same match, so they are two people."))
    names = {"kept": family.names[kept.pk], "other": family.names[other.pk]}
    played = sum(other.pk in each for each in results.members_in(family))
    moved = ngettext(
        "%(kept)s gets the %(count)s match of %(other)s.", "%(kept)s gets the %(count)s matches of %(other)s.", played
    )
    effects = [moved % {**names, "count": played}]
    if kept.owner and not other.owner:
        effects.append(_("The devices of %(other)s will own the table too.") % names)
    effects.append(_("You can undo this later."))
    question = _("Are %(kept)s and %(other)s the same person?") % names

    def make() -> None:
        owning.join(kept, other)
        recognition.keep_one_place(family.table_id, kept)

    return Change(question, effects, _("Join the two rows"), make, asked.url("table-standings"))


def _part(asked: Asked) -> Change:
    family = asked.family
    row = family.rows.get(asked.number("row"))
    if row is None or row.joined_to_id is None:
        raise RefusedError("not_joined", _("Those rows are no longer joined."), status=404)
    names = {"kept": family.names[row.pk], "other": row.name or _("Anonymous")}
    effect = _("Each gets back their own matches and devices.")
    question = _("Part %(other)s from %(kept)s?") % names
    return Change(
        question, [effect], _("Part the two rows"), partial(owning.part, family, row), asked.url("table-standings")
    )


def _close_season(asked: Asked) -> Change:
    seasons = Seasons(asked.family, asked.number("season"))
    if seasons.row:
        raise RefusedError("closed_season", _("That season is already closed."), status=409)
    if not seasons.by_person:
        raise RefusedError("empty_season", _("A season needs a match before it can be closed."))
    champions = ", ".join(asked.family.names[each.people[0]] for each in seasons.leaders)
    effects = [
        *([_("First place: %(names)s.") % {"names": champions}] if champions else []),
        _("Its standings are kept, and everyone starts the next season from nothing."),
        _("You can undo this later."),
    ]
    question = _("Close season %(number)s?") % {"number": seasons.number}
    then = f"{asked.url('table-standings')}?season={seasons.number}"
    return Change(question, effects, _("Close it and start another"), seasons.close, then)


def _reopen_season(asked: Asked) -> Change:
    seasons = Seasons(asked.family, asked.number("season"))
    if seasons.number != seasons.latest - 1:
        raise RefusedError("not_last", _("Only the last closed season can be reopened."), status=409)
    since = Seasons(asked.family).results.count()
    added = ngettext(
        "The %(count)s match played since then joins it.", "The %(count)s matches played since then join it.", since
    )
    effects = [_("It has no winners until it is closed again."), *([added % {"count": since}] if since else [])]
    question = _("Reopen season %(number)s?") % {"number": seasons.number}
    return Change(question, effects, _("Reopen it"), seasons.reopen)


def _count(asked: Asked, *, counted: bool) -> Change:
    family = asked.family
    result = SeasonResult.objects.filter(table_id=family.table_id, pk=asked.number("result")).first()
    if result is None:
        raise RefusedError("unknown", _("The standings have no such match."), status=404)
    number = min(result.season, results.current_season(family.table_id))

    def make() -> None:
        SeasonResult.objects.filter(pk=result.pk).update(counted=counted)
        if (seasons := Seasons(family, number)).row:
            seasons.close()

    effects = [_("It goes back into the standings.") if counted else _("It leaves the standings.")]
    if Seasons(family, number).row:
        effects.append(_("Its season is closed, and its winners may change."))
    effects.append(_("You can undo this later."))
    question, button = (
        (_("Count this match again?"), _("Count it")) if counted else (_("Strike out this match?"), _("Strike it out"))
    )
    then = f"{asked.url('table-matches')}?season={number}"
    return Change(question, effects, button, make, then, extra={"row": result_row(result, family)})


def _delete(asked: Asked) -> Change:
    effects = [_("Its members, seasons and standings are deleted, for everyone."), _("This cannot be undone.")]

    def make() -> None:
        if not asked.request.POST.get("sure"):
            raise RefusedError("not_sure", _("Tick the box to delete the table."))
        owning.delete_table(asked.family)

    extra = {"sure": _("Yes, delete it for everyone.")}
    return Change(_("Delete this table?"), effects, _("Delete the table"), make, reverse("my-tables"), True, extra)


# Each with the page that it goes back to.
CHANGES: dict[str, tuple[Callable[[Asked], Change], str]] = {
    "add-owner": (_add_owner, "table-members"),
    "drop-owner": (_drop_owner, "table-members"),
    "hand-on": (_hand_on, "table-members"),
    "remove": (_remove, "table-members"),
    "new-link": (_new_link, "table-members"),
    "delete": (_delete, "table-members"),
    "join": (_join, "table-rows"),
    "part": (_part, "table-rows"),
    "close-season": (_close_season, "table-standings"),
    "reopen-season": (_reopen_season, "table-standings"),
    "strike-out": (partial(_count, counted=False), "table-matches"),
    "count": (partial(_count, counted=True), "table-matches"),
}
