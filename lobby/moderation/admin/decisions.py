"""The log, where a decision is undone, and the decisions about the whole site."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.text import Truncator

from lobby.models.moderation import Decision
from lobby.moderation import site_wide, undoing
from lobby.moderation.log import Kind, may_act_on

from .base import ModerationAdmin, may_decide, posted
from .filters import show
from .forms import DecisionForm, SiteForm, UndoForm


class DecisionAdmin(ModerationAdmin):
    heading = "Log"
    page_template = "admin/decision.html"
    list_display = ["what", "why", "who", "created_at", "status"]
    list_filter = [
        show(still_running=lambda: Q(until__gt=timezone.now(), undone_at=None), undone=lambda: ~Q(undone_at=None)),
        "kind",
    ]
    search_fields = ["name"]
    search_help_text = "A nickname, a moderator, or words in a reason."

    def get_urls(self) -> list[URLPattern]:
        return [path("site/", self.admin_site.admin_view(self.whole_site), name="whole-site"), *super().get_urls()]

    def find(self, rows: QuerySet[Any], term: str) -> QuerySet[Any]:
        return rows.filter(Q(name__icontains=term) | Q(moderator_name__icontains=term) | Q(reason__icontains=term))

    @admin.display(description="decision")
    def what(self, decision: Decision) -> str:
        return str(decision)

    def why(self, decision: Decision) -> str:
        return Truncator(decision.reason).chars(80)

    def who(self, decision: Decision) -> str:
        return decision.moderator_name or "automatic"

    def describe(self, row: Decision) -> dict[str, Any]:
        """An address ban's target is never shown."""
        match row.kind:
            case Kind.HIDE_LINE:
                return {"target_url": reverse("admin:games_chatline_change", args=[row.target])}
            case (
                Kind.REMOVE
                | Kind.CLOSE_TABLE
                | Kind.RETRY_TABLE
                | Kind.RESET_TABLE
                | Kind.REVOKE_INVITE
                | Kind.CLEAR_WORDS
            ):
                return {"target_url": reverse("admin:games_table_change", args=[row.target])}
            case Kind.HIDE_TOURNAMENT:
                return {"target_url": f"{reverse('admin:lobby_tournament_changelist')}?q={row.target}"}
            case Kind.HIDE_REPLAY | Kind.WARN_LEAVER | Kind.BAR_LEAVER:
                return {"target_url": f"{reverse('admin:games_match_changelist')}?q={row.target}"}
        return {}

    def form_for(self, request: HttpRequest, row: Decision, data: Any) -> DecisionForm | None:
        form = UndoForm(request.user, data, row)
        return form if undoing.can_undo(row) and may_act_on(form.moderator, row.player) else None

    def whole_site(self, request: HttpRequest) -> HttpResponse:
        if not may_decide(request):
            raise PermissionDenied
        context = {"title": "The whole site", "decisions": site_wide.in_force_now()}
        return self.answer(request, "admin/whole_site.html", SiteForm(request.user, posted(request)), context)
