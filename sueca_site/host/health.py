"""The site's health, for someone who is no engineer."""

import shutil

from django.conf import settings
from django.utils.translation import gettext

from games.models import Failure
from sueca_site.backups import schedule
from sueca_site.ops.health import parts_down

from . import restarting

_LITTLE_ROOM = 500 * 1024 * 1024


def troubles() -> list[tuple[str, str]]:
    """Each is a sentence that says what to do, and any technical detail to pass on."""
    found, down = [], parts_down()
    if "disk" in down or shutil.disk_usage(settings.DATA_DIR).free < _LITTLE_ROOM:
        found.append((gettext("This computer's disk is nearly full. Make room on it."), ""))
    if stopped := [part for part in down if part != "disk"]:
        found.append((gettext("Part of the site has stopped. Close Sueca and start it again."), ", ".join(stopped)))
    if Failure.objects.exclude(retry_at=None).exists():
        found.append((gettext("A table or a job keeps failing. The moderation pages say which."), ""))
    if schedule.failure:
        found.append((gettext("The daily backup could not be made."), schedule.failure))
    if restarting.failure:
        found.append((gettext("The backup could not be restored, so nothing has changed."), restarting.failure))
    return found
