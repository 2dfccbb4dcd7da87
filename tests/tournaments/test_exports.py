"""What is exported can be imported: any format, at any point, whatever the desk has done."""

from contextlib import suppress
from datetime import date, time
from random import Random

import pytest
from django.utils import timezone, translation
from msgspec.structs import replace

from lobby.models import Tournament
from lobby.tournaments.desk import exporting
from lobby.tournaments.desk.rules_form import rules_sheet, take_in_rules
from lobby.tournaments.engine import drawing, entries, results, schedule
from lobby.tournaments.engine.errors import TournamentError
from lobby.tournaments.engine.progress import TournamentProgress
from lobby.tournaments.engine.regulation import Contest, Format, Regulation, Venue
from lobby.tournaments.engine.standings import By, Ranking, Result
from lobby.tournaments.engine.state import Entry, Pattern, Stage, State, When, Withdrawal, encode
from lobby.tournaments.overview import Overview
from lobby.tournaments.sheets import importing
from lobby.tournaments.sheets.grid import as_csv, as_xlsx, grids_of
from lobby.tournaments.sheets.results import read_sheet
from lobby.tournaments.sheets.standings import ranking_in, standings_of
from tests.tournaments.hall import Hall


def imported(state, kind, into=None):
    overview = Overview(Tournament(state=encode(state)))
    if kind == "xlsx":
        data, copy = as_xlsx(exporting.sheets_of(overview)), State("Copy")
    else:
        data, copy = as_csv(exporting.results_sheet(overview)).encode(), State("Copy", state.regulation)
    grids, copy = list(grids_of(data)), into or copy
    if not copy.rounds:
        take_in_rules(copy, grids)
    importing.take_in(copy, grids, Random(0), timezone.now())
    return copy


def ranked_alone(state):
    """What `sueca standings` makes of the CSV export."""
    sheet = read_sheet(grids_of(as_csv(exporting.results_sheet(Overview(Tournament(state=encode(state))))).encode()))
    tables = standings_of(sheet, ranking_in(sheet)).values()
    return [sorted((line.place, name, line.points) for name, line in table) for table in tables if table]


def picture(state):
    """All that the pages show, by name."""
    progress, name = TournamentProgress(state), {id_: entry.label for id_, entry in state.entries.items()}.get

    def shown(each):
        figures = each.result and (each.result.scores, each.result.absent, each.result.through)
        sides = zip(each.entries, figures[0] if figures else "--", strict=True)
        return (
            each.pairing.table,
            each.pairing.for_third,
            each.void,
            name(each.winner),
            {(name(a), b) for a, b in sides},
            each.leg,
            schedule.when_of(state, each) if each.key else None,
        )

    return {
        "rules": state.regulation,
        "zone": state.zone if schedule.is_dated(state) else None,
        "withdrawn": {each.label: each.withdrawn for each in state.entries.values()},
        "adjustments": [(name(each.entry), each.points, each.reason) for each in state.adjustments.values()],
        "rounds": [
            sorted(map(shown, found), key=lambda each: (each[0], each[3] or ""))
            for found in progress.rounds.values()
            if found
        ],
        "standings": [
            sorted((a.place, name(a.entry), a.points) for a in lines) for lines in progress.standings.values()
        ],
        "podium": sorted((place, name(entry)) for place, entry in progress.podium),
    }


def meddle(hall):
    """One of the things that a desk does between rounds."""
    state, chance, progress = hall.state, hall.chance, hall.progress
    one, other = chance.sample(sorted(state.entries), 2)

    def no_show():
        for each in [each for each in progress.rounds.get(progress.current_round, ()) if each.playable][:1]:
            absent = chance.choice([(True, False), (True, True)])
            results.enter(state, {each.key: state.regulation.no_show(each.meeting, absent)})

    def correct_and_keep():
        for each in [each for each in progress.of_stage(Stage.KNOCKOUT) if each.entered][:1]:
            before = TournamentProgress(hall.copy())
            results.enter(state, {each.key: Result(each.meeting, (0, 2) if each.winner == each.meeting[0] else (2, 0))})
            results.keep_as_played(state, before)

    def move():
        when = chance.choice([schedule.POSTPONED, When(date(2027, 6, 1), time(15), "Adro"), When(place="=Café")])
        schedule.move(state, chance.choice(list(progress.by_key.values())), when)

    actions = [
        lambda: entries.withdraw(state, one, chance.choice(list(Withdrawal))),
        lambda: state.rounds_of(Stage.KNOCKOUT) or entries.adjust(state, one, -1, "=Renúncia"),
        lambda: entries.add(state, [Entry((f"Ana {state.last_id}", "Rui"))], chance),
        lambda: drawing.swap(state, chance.choice(list(state.rounds)), one, other),
        lambda: drawing.bring_together(state, chance.choice(list(state.rounds)), one, other),
        no_show,
        correct_and_keep,
        *[move] * 3 * bool(state.dates),
    ]
    before = hall.copy()
    try:
        chance.choice(actions)()
    except TournamentError:
        hall.state = before


def go_on(hall):
    progress = hall.progress
    if level := progress.level_sets(hanging=True):
        order = hall.chance.sample([line.entry for line in level[0]], len(level[0]))
        if hall.chance.random() < 0.5:
            drawing.add_play_off(hall.state, order, hall.chance)
        else:
            drawing.rule_on(hall.state, order)
    elif progress.awaits_draw:
        with suppress(TournamentError):  # too few are left
            hall.draw()
    elif not progress.finished:
        hall.play_round()


@pytest.mark.parametrize("seed", [*range(24), 50])  # 50 has a late entry after a knockout was drawn again
def test_a_tournament_comes_back_whole_from_any_point(seed):
    chance = Random(seed)
    flags = {name: chance.random() < 0.5 for name in ("seeded", "redraw", "third_place")}
    ranking = Ranking(By.WINS, no_show=-1, tiebreaks=())
    regulation = Regulation(list(Format)[seed % 3], contest=Contest.MATCHES, matches=2, ranking=ranking, **flags)
    season = seed in range(12, 24)
    hall = Hall(
        replace(regulation, legs=1 + (season and seed % 2)), chance.randint(3, 7 if seed % 3 == 0 else 13), seed
    )
    if season:
        hall.state.zone = "America/Sao_Paulo"
        schedule.follow_pattern(hall.state, Pattern(date(2027, 2, 2), (1, 4), time(21), "Sede"), None)
    hall.draw()
    with translation.override(("en", "pt-pt", "pt-br")[seed // 3 % 3]):
        for step in range(12):
            meddle(hall)
            assert picture(imported(hall.state, "csv" if step % 4 else "xlsx")) == picture(hall.state)
            assert imported(hall.state, "csv", into=hall.copy()) == hall.state
            if hall.progress.standings:
                assert ranked_alone(hall.state) == [sorted(each) for each in picture(hall.state)["standings"] if each]
            if hall.progress.finished:
                break
            go_on(hall)


def test_a_workbook_brings_the_rules_and_the_list_in_its_order_even_before_the_draw():
    state = State("Festa", Regulation(Format.GROUPS, seeded=True, walkover=0, venue=Venue.ONLINE, rounds_follow=False))
    listed = [
        Entry(("Zé", "Rui"), "Os Ases", "Inês", in_hall=True),
        Entry(name="Bots 1", bot="beginner"),
        Entry(("Ana", "")),
        Entry(("Ana", "")),
        Entry(("Eva", "Lia")),
    ]
    entries.add(state, listed, Random(0))
    assert imported(state, "xlsx") == replace(state, name="Copy")


def test_a_rule_that_cannot_be_is_refused_with_its_row():
    sheet = [[name, 99 if code == "deals" else value, code] for name, value, code in rules_sheet(State("Festa"))]
    with pytest.raises(TournamentError) as refused:
        take_in_rules(State("Copy"), grids_of(as_csv(sheet).encode()))
    assert sheet[refused.value.at.row - 1][2] == "deals"
    assert refused.value.cause() == "The rules cannot have “99” for “Number of deals”."
