"""The desk's pages for results, single encounters and the draw."""

from collections import defaultdict
from functools import partial

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext
from msgspec import convert

from lobby.models import OnlineEncounter, ReportedResult, TournamentChange
from lobby.tournaments import access
from lobby.tournaments.engine import calling, drawing, results
from lobby.tournaments.engine.errors import gone
from lobby.tournaments.engine.progress import TournamentProgress
from lobby.tournaments.engine.standings import Result
from lobby.tournaments.engine.state import State
from lobby.tournaments.store import CHANCE
from lobby.tournaments.wording import label, report_in_words, result_in_words

from .changing import DeskRequest, desk_page
from .forms import RearrangeForm, TableNumberForm
from .scores import ScoresForm

_ADDED_MINUTES = 5


def make_draw(desk: DeskRequest, state: State) -> None:
    drawing.draw(state, CHANCE)
    desk.next, desk.saved = reverse("desk", args=[desk.tournament.pk]), gettext("The draw is made.")


@desk_page
def round_results(desk: DeskRequest) -> HttpResponse:
    round_id = desk.overview.round_asked(desk.request.GET.get("round", ""))
    if round_id is None:
        return redirect("desk-pairs", desk.tournament.pk)
    shown, current = desk.overview.round(round_id), desk.progress.current_round
    reports: dict[str, list[str]] = defaultdict(list)
    for report in _open_reports(desk):
        reports[report.key].append(report_in_words(desk.state, report))
    form = ScoresForm(shown.rows, reports, desk.data_for("scores"))

    def save_scores(state: State) -> None:
        form(state)
        if round_id == current and TournamentProgress(state).current_round != current:
            desk.next = desk.request.path
            desk.saved = gettext("Saved. That completes: %(round)s.") % {"round": shown.title}

    disputed = [desk.progress.by_key[key] for key, both in reports.items() if len(both) > 1]
    context = {
        "round": shown,
        "form": form,
        "disputes": [desk.overview.row(each) for each in disputed],
        "hanging": desk.progress.level_sets(hanging=True),
        "level": desk.progress.finished and desk.progress.final is None and desk.progress.level_sets(),
        "called": current is not None and desk.state.rounds[current].called,
        "just_drawn": not desk.state.results and not desk.state.regulation.online,
        "waiting": any(row.deadline for row in shown.rows),
    }
    return desk.answer(
        "results",
        context,
        scores=save_scores,
        draw=partial(make_draw, desk),
        call=calling.call_round,
        pause=partial(calling.set_running, running=False),
        resume=partial(calling.set_running, running=True),
        add_time=lambda state: calling.add_time(state, round_id, _ADDED_MINUTES),
    )


@desk_page
def encounter(desk: DeskRequest, key: str) -> HttpResponse:
    found = desk.progress.encounter(key)
    [row] = desk.overview.rows([found])
    reports = {report.side: report for report in _open_reports(desk) if report.key == key}
    table_form = TableNumberForm(desk.data_for("table"), key, found.pairing.table)
    desk.next = f"{reverse('desk', args=[desk.tournament.pk])}?round={found.pairing.round}"

    def no_show(state: State) -> None:
        first, second = (str(entry) in desk.request.POST.get("absent", "").split() for entry in found.meeting)
        if not (first or second):
            raise gone()
        results.enter(state, {key: state.regulation.no_show(found.meeting, (first, second))})

    def accept_report(state: State) -> None:
        if desk.number("side") not in reports:
            raise gone()
        results.enter(state, {key: convert(reports[desk.number("side")].result, Result)})

    def new_table(_state: State) -> None:
        over = desk.tournament.online_encounters.filter(key=key, status=OnlineEncounter.Status.COLLECTED)
        desk.writes.append(partial(over.update, status=OnlineEncounter.Status.CANCELLED))
        desk.writes.append(partial(access.log_event, desk.tournament, desk.organiser, TournamentChange.Event.NEW_TABLE))

    context = {
        "row": row,
        "reports": [(side, report_in_words(desk.state, report)) for side, report in reports.items()],
        "table_form": table_form,
        "walkover": desk.state.regulation.walkover_score,
        "back": desk.next,
    }
    return desk.answer(
        "encounter",
        context,
        no_show=no_show,
        accept=accept_report,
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


def _open_reports(desk: DeskRequest) -> list[ReportedResult]:
    known = desk.progress.by_key
    return [each for each in desk.tournament.reported_results.all() if each.key in known and known[each.key].playable]
