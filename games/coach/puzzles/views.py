"""The pages of puzzles. A GET changes nothing, and no page holds an answer."""

from collections import Counter
from itertools import chain

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.common.days import today
from games.common.pages import get_or_post
from games.common.refusals import RefusedError
from games.players import limits
from games.players.identity import ensure_player, player_of
from games.replays.practice import open_practice
from games.tables.hooks import TablePurpose
from games.tables.sources import Position
from games.tables.state import Purpose

from . import own, progress
from .presentation import THEMES, PuzzleInMatch, find_puzzle, question_view, verdict_view
from .puzzle import Theme, shipped
from .themes import Habit


class PlayingOut(TablePurpose):
    name = "puzzle"
    template = "puzzles/table.html"


@require_safe
@never_cache
def overview(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    results, daily = progress.results_of(player), progress.of_the_day(today())
    offered = Counter(puzzle.solution.theme for puzzle in shipped().values())
    solved = Counter(puzzle.solution.theme for name, puzzle in shipped().items() if results.get(name))
    context = {
        "level": progress.level_of(player) if player and results else None,
        "answered": len(results),
        "solved": sum(results.values()),
        "daily_solved": results.get(daily.id),
        "own": list(own.due_for(player).values_list("puzzle", flat=True)) if player else [],
        "themes": [(theme, label, solved[theme], offered[theme]) for theme, label in THEMES.items() if offered[theme]],
    }
    return render(request, "puzzles/overview.html", context)


@require_safe
@never_cache
def next_puzzle(request: HttpRequest) -> HttpResponse:
    player, theme = player_of(request), _theme_of(request)
    if player and theme is None and (due := own.due_for(player).first()):
        return redirect("puzzle", due.puzzle)
    chosen = progress.next_for(player, theme)
    return redirect(reverse("puzzle", args=[chosen.id]) + _theme_query(theme) if chosen else "puzzles")


@require_safe
@never_cache
def todays_puzzle(request: HttpRequest) -> HttpResponse:
    return redirect("puzzle", progress.of_the_day(today()).id)


@get_or_post
@never_cache
def puzzle(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    found = find_puzzle(puzzle_id, player_of(request))
    if request.method == "POST":
        return _answer(request, found)
    theme = _theme_of(request)
    context = {
        "puzzle_id": found.puzzle.id,
        "replay": found.replay,
        "is_todays": found.puzzle == progress.of_the_day(today()),
        "theme": THEMES[theme] if isinstance(theme, Theme) and theme is found.puzzle.solution.theme else None,
        "next": reverse("puzzle-next") + _theme_query(theme),
        "leads": not found.puzzle.position.trick.cards,
        "question": question_view(found),
    }
    return render(request, "puzzles/puzzle.html", context)


def _answer(request: HttpRequest, found: PuzzleInMatch) -> HttpResponse:
    card = request.POST.get("card", "")
    if card not in found.puzzle.solution.losses:
        raise RefusedError("bad_card", _("That card cannot be played here."))
    player = ensure_player(request)
    limits.spend(limits.Limit.ANSWERS, player.pk)
    verdict = verdict_view(found, card)
    if found.is_own:
        own.note_answer(player, found.puzzle.id, solved=verdict["solved"])
        return JsonResponse({**verdict, "level": None, "change": None})
    before = progress.level_of(player)
    counted, level = progress.note_answer(player, found.puzzle, card), progress.level_of(player)
    return JsonResponse({**verdict, "level": level, "change": level - before if counted else None})


@require_POST
def play_out(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    found = find_puzzle(puzzle_id, player_of(request))
    position, purpose = found.puzzle.position, Purpose(PlayingOut.name, found.puzzle.id)
    deals = Position(position, earlier=found.earlier)
    return redirect("table", open_practice(ensure_player(request), position.trick.turn, found.rules, deals, purpose).id)


def _theme_of(request: HttpRequest) -> Theme | Habit | None:
    """The theme or habit asked for. An unknown one is ignored, so that a mangled link still leads to a puzzle."""
    known: chain[Theme | Habit] = chain(Theme, Habit)
    return next((theme for theme in known if theme == request.GET.get("theme")), None)


def _theme_query(theme: Theme | Habit | None) -> str:
    return f"?{urlencode({'theme': theme})}" if theme else ""
