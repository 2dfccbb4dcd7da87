"""Where moderation joins the rest of the site."""

from typing import Any

from django.apps import AppConfig
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import post_migrate, pre_delete
from django.dispatch import receiver

from games import hooks
from games.models import Match, Player

from . import group, leavers, players, retention, site_wide, succession  # noqa: F401  # retention is a chore


@receiver(hooks.match_starting)
def _match_starting(**_: Any) -> None:
    site_wide.require_matches_allowed()


@receiver(hooks.joining_strangers)
def _joining_strangers(player: Player, address: str, **_: Any) -> None:
    leavers.require_not_barred(player)
    players.require_address_not_banned(address)


@receiver(hooks.seat_abandoned)
def _seat_abandoned(match: Match, player_id: int, **_: Any) -> None:
    leavers.count_walkout(match, player_id)


@receiver(pre_delete, sender=Player)
def _player_deleted(instance: Player, **_: Any) -> None:
    succession.before_deletion(instance)


@receiver(post_migrate)
def _migrated(sender: AppConfig, **_: Any) -> None:
    if sender.label == "lobby":
        executor = MigrationExecutor(connection)
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):  # not after a partial migration
            group.ensure_group()
