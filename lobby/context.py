"""What every template is given."""

from typing import Any

from django.http import HttpRequest

from games.web import site_url


def site(request: HttpRequest) -> dict[str, Any]:
    return {"site_url": site_url(request)}
