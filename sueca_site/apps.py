from importlib import import_module

from django.apps import AppConfig
from django.conf import settings


class SiteConfig(AppConfig):
    name = "sueca_site"

    def ready(self) -> None:
        from . import wiring  # it needs the models

        wiring.install()
        if settings.CLUSTER:
            import_module("sueca_site.celery")  # importing Celery would slow the embedded start
