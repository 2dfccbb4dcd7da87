"""The pages of the deals of the day."""

from datetime import date
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.common.days import today
from games.common.pages import get_or_post, site_url
from games.models import Player
from games.players.identity import ensure_player, player_of
from lobby.models import Attempt, Day

from . import attempts, days, progress, results, standings, weeks

DAYS_A_PAGE = 28


@get_or_post
@never_cache
def daily(request: HttpRequest, when: date | None = None) -> HttpResponse:
    """A day's page. With no date it shows today, so a page left open overnight starts the new deals."""
    when = when or today()
    is_today = when == today()
    # Created on a GET, so that even a site's first visitor finds the bots in the standings.
    day = days.ensure_day(when) if is_today else get_object_or_404(Day, date=when, date__lt=today())
    if request.method == "POST":
        attempt = attempts.attempt_to_play(ensure_player(request), day)
        return redirect("daily-day", when) if attempt.ended_at else redirect("table", attempt.match.table_id)
    player, change = player_of(request), days.start_of(today() + days.A_DAY)
    context: dict[str, Any] = {
        "date": when,
        "is_today": is_today,
        "change": change,
        "player": player,
        "for_a_day": weeks.FOR_A_DAY,
        "seconds_left": int((change - timezone.now()).total_seconds()) + 1,
        "steps": [None] * len(day.par),
        "deals_done": 0,
        **_standings(request.GET.get("standings", ""), day, player),
    }
    context["ranked"] = any(row.place for row in context["rows"])
    if player:
        context |= _own_part(request, player, day)
    return render(request, "daily/day.html", context)


@require_safe
@never_cache
def earlier(request: HttpRequest) -> HttpResponse:
    dates = Day.objects.filter(date__lt=today()).order_by("-date").values_list("date", flat=True)
    page, player = Paginator(dates, DAYS_A_PAGE).get_page(request.GET.get("page")), player_of(request)
    made = player.attempts.filter(day__in=list(page)) if player else []
    rows = [(when, _most_telling([each for each in made if each.day_id == when])) for when in page]
    return render(request, "daily/earlier.html", {"page": page, "rows": rows})


def _standings(which: str, day: Day, player: Player | None) -> dict[str, Any]:
    if which == "week":
        monday = days.monday_of(day.date)
        return {"standings": which, "monday": monday, "rows": standings.of_the_week(monday, player)}
    if which == "friends":
        return {"standings": which, "rows": standings.among_friends(day, player)}
    return {"standings": "day", "rows": standings.of_the_day(day, player)}


def _own_part(request: HttpRequest, player: Player, day: Day) -> dict[str, Any]:
    made = list(day.attempts.filter(player=player).select_related("match"))
    finished = [each for each in made if each.result is not None]
    under_way = next((each for each in made if each.ended_at is None), None)
    streak, yesterday = weeks.streak_of(player), today() - days.A_DAY
    context: dict[str, Any] = {
        "streak": streak,
        "attempted": bool(made),
        "under_way": under_way,
        "yesterdays": player.attempts.filter(day=yesterday, practice=False, ended_at=None).first(),
    }
    if under_way:
        steps = progress.steps_of(under_way)
        context |= {"steps": steps, "deals_done": len(steps) - steps.count(None)}
    if finished:
        # Show the latest attempt, so that practice ends at its own results, and also the one that counts.
        attempt = max(finished, key=lambda each: (each.practice and day.date < today(), each.counts, each.pk))
        counted = next((each for each in finished if each.counts), None)
        context |= {"attempt": attempt, "counted": counted, "results": results.results_of(attempt)}
        if counted and day.date >= yesterday:
            context["share"] = results.text_to_share(counted, streak, site_url(request) + reverse("daily"))
    return context


def _most_telling(made: list[Attempt]) -> Attempt | None:
    return max(
        made, key=lambda each: (each.counts, each.result is not None, each.ended_at is None, each.pk), default=None
    )
