"""Django's command, which here also works before the first `serve`."""

from typing import Any

from django.conf import settings
from django.contrib.auth.management.commands import createsuperuser

from sueca_site.migrating import migrate_if_behind


class Command(createsuperuser.Command):
    def execute(self, *args: Any, **options: Any) -> Any:
        if not settings.CLUSTER:
            migrate_if_behind()
        return super().execute(*args, **options)
