"""/healthz: whether this process can serve, and which part is down if not."""

from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.clock import outages


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        down = [] if outages.sweep_is_running() else ["clock"]
    except Error:
        down = ["database"]
    return JsonResponse({"ok": not down, "down": down}, status=503 if down else 200)
