from importlib import import_module

from django.apps import AppConfig


class LobbyConfig(AppConfig):
    name = "lobby"

    def ready(self) -> None:
        for module in ("tables.carrying", "accounts.wiring", "matchmaking.wiring", "moderation.wiring"):
            import_module(f"lobby.{module}")  # each registers its chores and hooks
