"""Django's command, which here also works before the first `serve`."""

from typing import Any

from django.conf import settings
from django.contrib.auth.management.commands import createsuperuser

from sueca_site import database


class Command(createsuperuser.Command):
    def execute(self, *args: Any, **options: Any) -> Any:
        if not settings.CLUSTER:
            database.prepare()
        return super().execute(*args, **options)
