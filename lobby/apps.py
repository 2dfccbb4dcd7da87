from importlib import import_module

from django.apps import AppConfig


class LobbyConfig(AppConfig):
    name = "lobby"

    def ready(self) -> None:
        for module in ("lobby.tables.carrying", "lobby.matchmaking.wiring", "lobby.moderation.wiring"):
            import_module(module)  # each registers its chores and hooks
