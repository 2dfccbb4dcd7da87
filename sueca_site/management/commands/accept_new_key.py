"""`sueca accept_new_key`: go on with another secret key than the database was used with."""

from typing import Any

from django.core.management import BaseCommand

from sueca_site import database, secret_key


class Command(BaseCommand):
    help = "Let the site start with a new secret key. Everyone is signed out, and guests lose their seats and history."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        with database.explained():
            secret_key.accept_new()
        self.stdout.write("The site now starts with the new key.")
