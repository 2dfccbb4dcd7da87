"""/healthz: which part of the site is down, if any."""

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.clock import uptime
from games.common.database_errors import disk_is_full

PARTS = ("web", "database", "disk", "redis", "worker", "slow-worker", "beat", "clock")
_CLOCK_NEEDS = {"redis", "worker", "beat"}


def parts_down() -> list[str]:
    """The parts that are down. The clock is listed only if no other failure explains why it stopped."""
    down = []
    if settings.CLUSTER:
        from .liveness import silent_parts  # importing Redis would slow the embedded start

        down = silent_parts()
    try:
        if not uptime.sweep_is_running() and _CLOCK_NEEDS.isdisjoint(down):
            uptime.pulse("health check")  # the sweep may have stopped because it cannot write
            down.append("clock")
    except Error as error:
        down.insert(0, "disk" if disk_is_full(error) else "database")
    return down


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """`?part=web` is for a load balancer, which must not drop every web process for a stopped worker."""
    part = request.GET.get("part")
    if part not in (None, *PARTS):
        return JsonResponse({"error": f"part must be one of {', '.join(PARTS)}"}, status=400)
    down = [] if part == "web" else [name for name in parts_down() if part in (None, name)]
    return JsonResponse({"ok": not down, "down": down}, status=503 if down else 200)
