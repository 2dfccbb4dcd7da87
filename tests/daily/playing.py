"""Attempts at the deals of the day, through the site's own pages."""

from django.test import Client
from django.utils import timezone

from games.common.days import today
from games.models import Match
from lobby.daily import days, weeks
from lobby.models import Attempt
from tests.world import sign_in_guest


def client_of(player):
    if not player.user:
        return sign_in_guest(Client(), player)
    client = Client()
    client.force_login(player.user, "django.contrib.auth.backends.ModelBackend")
    return client


def begin(world, player, path="/daily/"):
    return world.table(client_of(player).post(path).url.split("/")[2]).connect(player)


def settle(world, day=None):
    """All that the slow queue would do for a day's field."""
    for _ in range(days.DEALS):
        world.run(days.FIELD, (day or today()).isoformat())


def finished(player, result, ago=0):
    """Stored without playing its cards."""
    day = days.ensure_day(today() - ago * days.A_DAY)
    attempt = Attempt.objects.create(
        day=day,
        player=player,
        match=Match.objects.create(),
        ended_at=timezone.now(),
        points=[day.par[0] + result, *day.par[1:]],
        result=result,
        listed=player.is_account,
        awaits_field=True,
    )
    weeks.add_up(player, days.monday_of(day.date))
    return attempt


def standings_of(client, which="day", *, bots=False):
    rows = client.get("/daily/", {"standings": which}).context["rows"]
    if bots:
        return {row.level: row.result for row in rows if row.level}
    return [(row.place, row.player.name, row.result) for row in rows if row.player]
