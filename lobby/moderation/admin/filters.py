"""The filters beside the lists."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from games.tables.policy import POLICIES


def show(**options: Callable[[], Q]) -> type[admin.SimpleListFilter]:
    """A filter `?show=NAME`. Each condition is built anew for each request, since some depend on the time."""

    class Show(admin.SimpleListFilter):
        title, parameter_name = "state", "show"

        def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
            return [(name, name.replace("_", " ").capitalize()) for name in options]

        def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
            return queryset.filter(options.get(self.value() or "", Q)())

    return Show


class KindFilter(admin.SimpleListFilter):
    """A filter by kind. Django's own would read every table to find the kinds."""

    title, parameter_name = "kind", "kind__exact"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(kind, kind) for kind in POLICIES]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(kind=self.value()) if self.value() else queryset
