from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.urls import reverse

from lobby.models import Tournament
from lobby.tournaments import editions


class Command(BaseCommand):
    help = "Print the link that gives a tournament's desk back to its founder."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("tournament", metavar="TOURNAMENT", help="the address of its public page, or its id")

    def handle(self, *args: Any, tournament: str, **options: Any) -> None:
        found = Tournament.objects.filter(pk=tournament.rpartition("/tournaments/")[2].split("/")[0].lower()).first()
        if found is None:
            raise CommandError("There is no such tournament.")
        self.stdout.write((settings.PUBLIC_URL or "") + reverse("founder-link", args=[editions.series_of(found).code]))
