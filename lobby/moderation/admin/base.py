"""What the moderators' lists and pages share. No row can be added, edited or deleted through them."""

from typing import Any, ClassVar

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path

from games.common.refusals import RefusedError
from lobby.moderation.group import DECIDE

from .forms import DecisionForm


class ModerationAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """A list, and for each row a page that shows `describe` beside the form that `form_for` gives."""

    heading: ClassVar[str]
    page_template: ClassVar[str]
    change_list_template = "admin/list.html"
    actions = None
    list_per_page = 50
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER

    def describe(self, row: Any) -> dict[str, Any]:
        return {}

    def form_for(self, request: HttpRequest, row: Any, data: Any) -> DecisionForm | None:
        """The form for deciding on this row, or None if this moderator can do nothing."""
        return None

    def find(self, rows: QuerySet[Any], term: str) -> QuerySet[Any]:
        raise NotImplementedError

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        term = search_term.strip()[:200]
        return (self.find(queryset, term) if term else queryset), False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Allow only our filters. Django's would let `?state__contains=` read a hand one card at a time."""
        return any(lookup in (by, f"{by}__exact", getattr(by, "parameter_name", None)) for by in self.list_filter)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        name, view = f"{self.opts.app_label}_{self.opts.model_name}", self.admin_site.admin_view
        return [
            path("", view(self.changelist_view), name=f"{name}_changelist"),
            path("<slug:object_id>/", view(self.page), name=f"{name}_change"),
        ]

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return super().changelist_view(request, {"title": self.heading})

    def page(self, request: HttpRequest, object_id: str) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        row = self.get_object(request, object_id)
        if row is None:
            raise Http404
        form = self.form_for(request, row, posted(request)) if may_decide(request) else None
        context = {"title": str(row), "row": row, **self.describe(row)}
        return self.answer(request, self.page_template, form, context)

    def answer(
        self, request: HttpRequest, template: str, form: DecisionForm | None, context: dict[str, Any]
    ) -> HttpResponse:
        if request.method == "POST" and form is None:
            raise PermissionDenied
        if form and form.is_valid():
            try:
                with transaction.atomic():
                    done = form.carry_out()
            except RefusedError as refusal:
                form.add_error(None, refusal.message)
            else:
                self.message_user(request, done, "success")
                return redirect(request.path)
        context = {**self.admin_site.each_context(request), **context, "form": form}
        return render(request, template, context, status=400 if form and form.errors else 200)


def posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def may_decide(request: HttpRequest) -> bool:
    return request.user.has_perm(DECIDE)
