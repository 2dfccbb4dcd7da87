from importlib import import_module

from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        for module in ("games.tables.jobs", "games.cleanup", "games.replays.jobs"):
            import_module(module)  # each registers its work with the clock
