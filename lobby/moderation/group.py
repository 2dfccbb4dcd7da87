"""The ready-made "Moderators" group."""

from typing import Any

from django.apps import AppConfig, apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

NAME = "Moderators"
DECIDE = "lobby.add_decision"
PERMISSIONS = (
    DECIDE,
    "lobby.view_case",
    "lobby.view_decision",
    "lobby.view_tournament",
    "games.view_player",
    "games.view_table",
    "games.view_chatline",
    "games.view_match",
)


def ensure_group() -> None:
    """Create the group and its permissions. Any that a host has added stay."""
    for label in ("games", "lobby"):  # their own post_migrate may not have run yet
        create_permissions(apps.get_app_config(label), verbosity=0)
    group, _created = Group.objects.get_or_create(name=NAME)
    for permission in PERMISSIONS:
        label, codename = permission.split(".")
        group.permissions.add(Permission.objects.get(content_type__app_label=label, codename=codename))


def after_migration(sender: AppConfig, **_: Any) -> None:
    if sender.label == "lobby":
        executor = MigrationExecutor(connection)
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):  # not after a partial migration
            ensure_group()
