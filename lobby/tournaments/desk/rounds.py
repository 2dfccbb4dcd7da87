"""The desk's pages for results, single encounters and the draw."""

from functools import partial
from itertools import pairwise

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from lobby.models import OnlineEncounter, TournamentChange
from lobby.tournaments import access, reports
from lobby.tournaments.engine import calling, drawing, results, schedule
from lobby.tournaments.engine.errors import gone
from lobby.tournaments.engine.progress import TournamentProgress
from lobby.tournaments.engine.standings import Result
from lobby.tournaments.engine.state import State, When
from lobby.tournaments.store import CHANCE
from lobby.tournaments.wording import label, result_in_words

from .changing import Action, DeskRequest, desk_page
from .dates import WhenForm
from .forms import RearrangeForm, TableNumberForm
from .scores import ScoresForm

_ADDED_MINUTES = 5


def make_draw(desk: DeskRequest, state: State) -> None:
    drawing.draw(state, CHANCE)
    desk.next, desk.saved = reverse("desk", args=[desk.tournament.pk]), gettext("The draw is made.")


@desk_page
def round_results(desk: DeskRequest) -> HttpResponse:
    progress, now = desk.progress, timezone.now()
    latest = None if desk.state.regulation.online else schedule.round_to_enter(progress, desk.overview.today)
    round_id = desk.overview.round_asked(desk.request.GET.get("round", str(latest)))
    if round_id is None:
        return redirect("desk-pairs", desk.tournament.pk)
    shown, reported = desk.overview.round(round_id), reports.pending(desk.tournament, progress)
    form, to_call = ScoresForm(shown.rows, desk.data_for("scores")), calling.round_to_call(progress, now)

    def save_scores(state: State) -> None:
        form(state)
        if not _is_complete(progress, round_id) and _is_complete(TournamentProgress(state), round_id):
            desk.next = desk.request.path
            desk.saved = gettext("%(round)s: every result is in.") % {"round": shown.title}

    context = {
        "round": shown,
        "form": form,
        "before": next((one for one, other in pairwise(progress.rounds) if other == round_id), None),
        "after": next((other for one, other in pairwise(progress.rounds) if one == round_id), None),
        "reported": [_reported(desk, key, found) for key, found in reported.items()],
        "hanging": progress.level_sets(hanging=True),
        "level": progress.finished and progress.final is None and progress.level_sets(),
        "to_call": to_call and not desk.state.rounds[to_call].called and desk.overview.round_titles[to_call],
        "waiting": any(row.deadline for row in shown.rows),
    }
    return desk.answer(
        "results",
        context,
        scores=save_scores,
        draw=partial(make_draw, desk),
        accept=partial(_accept_report, desk),
        call=partial(calling.call_round, now=now),
        pause=partial(calling.set_running, running=False),
        resume=partial(calling.set_running, running=True),
        add_time=lambda state: calling.add_time(state, round_id, _ADDED_MINUTES),
    )


@desk_page
def encounter(desk: DeskRequest, key: str) -> HttpResponse:
    found = desk.progress.encounter(key)
    [row] = desk.overview.rows([found])
    when_form = WhenForm(desk.data_for("move"), desk.state, key)
    table_form = TableNumberForm(desk.data_for("table"), key, found.pairing.table)
    desk.next = f"{reverse('desk', args=[desk.tournament.pk])}?round={found.pairing.round}"

    def no_show(state: State) -> None:
        first, second = (str(entry) in desk.request.POST.get("absent", "").split() for entry in found.meeting)
        if not (first or second):
            raise gone()
        results.enter(state, {key: state.regulation.no_show(found.meeting, (first, second))})

    def move_to(when: When) -> Action:
        return lambda state: schedule.move(state, TournamentProgress(state).encounter(key), when)

    def new_table(_state: State) -> None:
        over = desk.tournament.online_encounters.filter(key=key, status=OnlineEncounter.Status.COLLECTED)
        desk.writes.append(partial(over.update, status=OnlineEncounter.Status.CANCELLED))
        desk.writes.append(partial(access.log_event, desk.tournament, desk.organiser, TournamentChange.Event.NEW_TABLE))

    context = {
        "row": row,
        "when_form": when_form,
        "table_form": table_form,
        "back": desk.next,
    }
    return desk.answer(
        "encounter",
        context,
        no_show=no_show,
        move=when_form,
        postpone=move_to(schedule.POSTPONED),
        unmove=move_to(When()),
        clear=lambda state: results.enter(state, {key: None}),
        through=lambda state: results.send_through(state, key, desk.number("entry")),
        table=table_form,
        real_cards=lambda state: results.use_real_cards(state, key, real=bool(desk.number("real"))),
        new_table=new_table,
    )


@desk_page
def draw(desk: DeskRequest) -> HttpResponse:
    overview, progress = desk.overview, desk.progress
    unstarted = next((str(round_id) for round_id in progress.rounds if not progress.has_started(round_id)), "")
    round_id = overview.round_asked(desk.request.GET.get("round", unstarted))
    form = RearrangeForm(desk.data_for("rearrange"), round_id or 0, overview.pairs)

    def listed() -> list[int]:
        return [int(entry) for entry in desk.request.POST.getlist("entry") if entry in map(str, desk.state.entries)]

    def take_back(state: State) -> None:
        desk.always_show_first = True
        drawing.take_back_draw(state)

    def play_off(state: State) -> None:
        drawing.add_play_off(state, listed(), CHANCE)
        desk.next = reverse("desk", args=[desk.tournament.pk])

    context = {
        "round": round_id and overview.round(round_id),
        "form": form if round_id and not progress.has_started(round_id) else None,
        "level": [
            [(standing, label(desk.state, standing.entry)) for standing in level] for level in progress.level_sets()
        ],
        "set_aside": [result_in_words(desk.state, result) for result in progress.set_aside.values()],
    }
    return desk.answer(
        "draw",
        context,
        draw=partial(make_draw, desk),
        rearrange=form,
        take_back=take_back,
        play_off=play_off,
        rule=lambda state: drawing.rule_on(state, listed()),
    )


def _is_complete(progress: TournamentProgress, round_id: int) -> bool:
    return all(each.done for each in progress.rounds[round_id])


def _reported(desk: DeskRequest, key: str, found: list[reports.Report]) -> dict[str, object]:
    """Each result that was reported for an encounter, with who gave it."""
    results_given = {report.result: [each for each in found if each.result == report.result] for report in found}
    lines = [
        {
            "result": result_in_words(desk.state, result),
            "by": ", ".join(label(desk.state, report.entry) for report in given),
            "by_link": any(report.by_link for report in given),
            "id": _report_id(key, result),
        }
        for result, given in results_given.items()
    ]
    return {"row": desk.overview.row(desk.progress.by_key[key]), "lines": lines}


def _report_id(key: str, result: Result) -> str:
    """It has the figures, so that the desk takes what it was shown."""
    return " ".join(map(str, (key, *result.entries, *result.scores, *(result.games or ()))))


def _accept_report(desk: DeskRequest, state: State) -> None:
    pending = reports.pending(desk.tournament, TournamentProgress(state))
    known = {_report_id(key, each.result): {key: each.result} for key, found in pending.items() for each in found}
    if (chosen := known.get(desk.request.POST.get("report", ""))) is None:
        raise gone()
    results.enter(state, chosen)
