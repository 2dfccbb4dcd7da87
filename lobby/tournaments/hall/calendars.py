"""A tournament's calendar: a page that prints, and a feed to subscribe to."""

from collections.abc import Iterator
from datetime import timedelta
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.common.calendars import Event, calendar_response
from games.common.pages import site_url
from lobby.tournaments import access, wording
from lobby.tournaments.engine import schedule
from lobby.tournaments.engine.state import When
from lobby.tournaments.overview import Overview

_LASTS = timedelta(hours=2)
_MOST_ENCOUNTERS = 1000  # on the page; beyond that it has only the rounds


@require_safe
@never_cache
def printed_calendar(request: HttpRequest, tournament_id: str) -> HttpResponse:
    overview = Overview(access.open_tournament(request, tournament_id))
    whole = len(overview.state.pairings) <= _MOST_ENCOUNTERS
    rounds = [overview.round(round_id) for round_id in overview.progress.rounds] if whole else []
    context = {"tournament": overview.tournament, "overview": overview, "rounds": rounds}
    return render(request, "tournaments/print/calendar.html", context)


@require_safe
@never_cache
def calendar_feed(request: HttpRequest, tournament_id: str) -> HttpResponse:
    """Every round, or one pair's encounters. Its address is public, so a calendar service is given no pair's link."""
    overview = Overview(access.open_tournament(request, tournament_id))
    tournament, state = overview.tournament, overview.state
    entry = next((id_ for id_ in state.entries if str(id_) == request.GET.get("pair")), None)
    url = site_url(request) + reverse("tournament", args=[tournament.pk]) + (f"?pair={entry}" if entry else "")
    events = [
        Event(
            uid=f"{tournament.pk}-{uid}@sueca",
            sequence=tournament.revision,
            start=start,
            duration=_LASTS if when.time else timedelta(days=1),
            summary=f"{summary} ({state.name})",
            location=when.place,
            url=url,
        )
        for uid, summary, when in (_encounters_of(overview, entry) if entry else _rounds_of(overview))
        if (start := schedule.start_of(state, when))
    ]
    return calendar_response(events, state.name)


def subscription(request: HttpRequest, overview: Overview, entry: int | None = None) -> dict[str, str]:
    """A calendar app takes `webcal`. Some services want the plain address pasted in."""
    query = urlencode({**({"pair": entry} if entry else {}), "lang": get_language()})
    url = f"{site_url(request)}{reverse('tournament-feed', args=[overview.tournament.pk])}?{query}"
    return {"url": url, "webcal": "webcal:" + url.partition(":")[2]}


def _rounds_of(overview: Overview) -> Iterator[tuple[str, str, When]]:
    for round_id, when in overview.state.dates.items():
        yield f"round-{round_id}", overview.round_titles[round_id], when


def _encounters_of(overview: Overview, entry: int) -> Iterator[tuple[str, str, When]]:
    progress = overview.progress
    for each in progress.in_order:
        if entry in each.entries and not (each.bye or each.cancelled or each.void):
            summary = f"{wording.title_of(progress, each)}: {wording.meeting_in_words(overview.state, each.entries)}"
            yield f"encounter-{each.id}", summary, schedule.when_of(overview.state, each)
