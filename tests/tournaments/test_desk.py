"""The desk's pages: setting up, entering and correcting results, and two people at once."""

import io
from concurrent.futures import ThreadPoolExecutor

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.utils import timezone

from games.models import Usage
from games.players.limits import Limit
from lobby.models import Tournament
from lobby.tournaments import store
from lobby.tournaments.engine import entries
from lobby.tournaments.engine.state import Stage
from tests.pages import Form, words
from tests.tournaments.desk import Desk
from tests.tournaments.workbooks import workbook

pytestmark = pytest.mark.django_db


def upload(data, name="sheet.csv"):
    return SimpleUploadedFile(name, data)


def labels(desk):
    return [entry.label for entry in desk.state.entries.values()]


def test_only_the_organisers_link_gives_the_desk_and_replacing_it_shuts_helpers_out():
    desk, stranger = Desk.create(), Client()
    link = f"/desk/{desk.row.code}"
    assert stranger.get(f"{link}).").status_code == 200
    assert stranger.get(f"{desk.home}desk/pairs/").status_code == 403
    first, second = desk.helper(), desk.helper()
    first.do("share/", "replace_link")
    assert [each.get("pairs/").status_code for each in (desk, first, second)] == [200, 200, 403]
    assert stranger.post(link).status_code == 404
    assert first.post("share/", "delete", sure="on").status_code == 400
    assert desk.post("share/", "delete", sure="on").status_code == 302
    assert not Tournament.objects.exists()


def test_a_list_is_shown_before_it_is_saved_and_can_be_read_another_way():
    desk = Desk.create()
    shown = desk.post("pairs/list/", "read", file=upload("Os Ases;Zé;João\r\nManilhas;Ana;Rui\r\n".encode("cp1252")))
    again = desk.post("pairs/list/", "", **Form(shown.text, "save").fields, way="name_first")
    assert labels(desk) == []
    desk.do("pairs/list/", "save", **Form(again.text, "save").fields)
    assert desk.state.entries[1].players == ("Zé", "João")
    desk.paste("os ases: Zé e João\n-----\nEva\nLia\nIvo e Noé").do("pairs/", "lots")
    assert sorted(labels(desk)) in (
        ["Eva & Lia", "Ivo & Noé", "Manilhas", "Os Ases"],
        ["Ivo & Noé", "Lia & Eva", "Manilhas", "Os Ases"],
    )


def test_any_line_of_a_list_can_be_mended_ticked_or_unticked_and_no_telephone_number_is_kept():
    desk = Desk.create()
    shown = desk.post("pairs/list/", "read", text="Os Reis\n1. Zé e Rui 910 000 001\n2. Ana e Bia\n3. Eva e Lya\n4.")
    assert "Ticked: 3 of 5. Add 1 Not a pair Add 2 Add 3 Add 4 Add 5 A place with no names" in words(shown)
    fields = Form(shown.text, "save").fields | {"second-3": "Lia", "add-4": "on", "name-4": "Manilhas"}
    del fields["add-2"]
    assert "910" not in f"{list(fields.values())[2:]} {bytes(desk.row.organisers.get().upload)}"
    assert labels(desk.do("pairs/list/", "save", **fields)) == ["Zé & Rui", "Eva & Lia", "Manilhas"]


def test_the_preview_of_a_sheet_says_what_was_left_out_and_that_the_rules_here_rank_it_differently():
    by_wins = Desk.create(pairs=3, by="wins").draw()
    for scores in ((1, 2, 241), (1, 3, 241), (2, 3, 400)):
        by_wins.score(*scores)
    for kind in ("csv", "xlsx"):
        sheet = upload(by_wins.get(f"export/{kind}/").content)
        shown = words(Desk.create(pairs=3).draw().post("import/", "take_in", file=sheet))
        assert "rank the pairs differently: P2 is in place 1, and 2 in the sheet." in shown
    sheet = upload(by_wins.get("export/csv/").content)
    assert "differently" not in words(Desk.create(by="wins").post("import/", "take_in", file=sheet))

    results = [
        ["Round", "Pair A", "Pair B", "Score A", "Score B"],
        [1, "P1", "P2", 300, 180],
        [1, "P3"],
        [2, "P1", "P3"],
    ]
    sheet = upload(workbook(results, [["Lugar", "Equipa"], ["1.º", "P2"]], results, hidden=[2]))
    shown = words(Desk.create().post("import/", "take_in", file=sheet))
    assert "P2 is in place 2, and 1 in the sheet." in shown
    assert "the worksheet “Sheet2”, which has no results. Left out: the hidden worksheet “Sheet3”." in shown
    assert "Worksheet “Sheet1”, row 3: Left out: “P3” has no opponents." in shown


def test_a_list_that_is_refused_adds_nobody_and_keeps_what_was_typed():
    desk, text = Desk.create(pairs=127), "Ana e Rui\nEva e Zé"
    shown = desk.post("pairs/list/", "read", text=text)
    refused = desk.post("pairs/list/", "save", **Form(shown.text, "save").fields)
    assert "at most 128 pairs" in words(refused)
    assert Form(refused.text, "save").fields["second-1"] == "Zé"
    assert len(labels(desk)) == 127


def test_one_wrong_row_saves_nothing_and_keeps_every_box_until_it_is_said_to_be_right():
    desk = Desk.create(pairs=4).draw()
    refused = desk.post("", **desk.form("", "scores") | desk.boxes(1, 4, 300, "") | desk.boxes(2, 3, 200, 160))
    assert (refused.status_code, desk.state.results) == (400, {})
    kept = Form(refused.text, "scores").fields
    assert kept.items() >= (desk.boxes(1, 4, "300", "") | desk.boxes(2, 3, "200", "160")).items()
    desk.do("", **kept, **{f"right-{desk.between(2, 3).key}": "on"})
    assert {line.entry: line.points for line in desk.progress.standings[0]} == {1: 300, 2: 200, 4: 180, 3: 160}


def test_a_correction_is_shown_first_and_can_set_later_results_aside_or_keep_them():
    desk = Desk.create("knockout", pairs=4).draw().play_stage(lambda *_: (10, 5))
    shown = desk.score(1, 4, 5, 10)
    assert "P1 5–10 P4, instead of 10–5" in words(shown)
    assert "No longer counts, but is kept: Final, P1 10–5 P2 Now: Final, P4 against P2 The tournament is no" in words(
        shown
    )
    assert desk.progress.finished

    desk.agree(shown)
    assert desk.progress.final.entries == (4, 2)
    assert "Results set aside" in words(desk.get("draw/"))
    assert desk.undo_last().progress.podium == [(1, 1), (2, 2)]
    desk.agree(desk.score(1, 4, 5, 10), keep="1")
    assert (desk.between(1, 4).winner, desk.progress.podium) == (4, [(1, 1), (2, 2)])


def test_two_people_enter_different_tables_freely_but_never_overwrite_each_other_unawares():
    desk = Desk.create(pairs=6).draw()
    helper = desk.helper()
    ours, theirs = desk.form("", "scores"), helper.form("", "scores")
    assert helper.post("", **theirs | desk.boxes(1, 6, 300, 180)).status_code == 302
    assert desk.post("", **ours | desk.boxes(2, 5, 250, 230)).status_code == 302
    assert len(desk.state.results) == 2

    shown = desk.post("", **ours | desk.boxes(1, 6, 310, 170) | desk.boxes(3, 4, 100, 380))
    assert "Which is right? Saved: P1 300–180 P6 Yours: P1 310–170 P6" in words(shown)
    back = Form(desk.agree(shown, back="1").text, "scores").fields
    assert back.items() >= (desk.boxes(1, 6, "310", "170") | desk.boxes(3, 4, "100", "380")).items()
    assert desk.agree(shown).status_code == 302
    assert [desk.between(*two).result.scores for two in ((1, 6), (3, 4))] == [(300, 180), (100, 380)]

    mine = {f"whose-{desk.between(1, 6).key}": "mine"}
    helper.agree(helper.score(1, 6, 320, 160))
    again = desk.agree(shown, **mine)
    assert "P1 310–170 P6, instead of 320–160" in words(again)
    desk.agree(again, **mine)
    assert desk.between(1, 6).result.scores == (310, 170)


def test_an_old_page_saves_only_what_was_changed_on_it():
    desk = Desk.create(pairs=3)
    pair, rules = desk.form("pairs/1/", "edit"), desk.form("rules/", "rules")
    desk.helper().set_rules(deals=6, name="Natal", sign_up="on").do("pairs/1/", **pair | {"name": "Os Ases"})
    assert desk.post("pairs/1/", **pair | {"first": "Eva"}).status_code == 302
    assert desk.post("rules/", **rules | {"grace": 5}).status_code == 302
    entry, regulation = desk.state.entries[1], desk.state.regulation
    assert (entry.label, entry.players[0], desk.state.name) == ("Os Ases", "Eva", "Natal")
    assert (regulation.deals, regulation.sign_up, regulation.grace) == (6, True, 5)
    assert "while your page was open" in words(desk.post("rules/", **rules | {"deals": 8}))


def test_a_score_goes_to_its_pair_though_the_sides_changed_while_the_page_was_open():
    desk = Desk.create("groups", pairs=5, group_size=5, qualifiers=4).draw().play_stage(lambda *_: (10, 5))
    in_the_group = desk.between(2, 3)
    page = f"?round={in_the_group.pairing.round}"
    correction = desk.form(page, "scores") | desk.boxes(2, 3, 5, 10)
    typed = desk.draw().form("", "scores") | desk.boxes(2, 3, 10, 1)
    desk.helper().do(page, **correction | {"seen": desk.row.revision})
    assert desk.between(2, 3).entries == (3, 2)
    assert desk.do("", **typed).between(2, 3).winner == 2


def test_a_late_entry_is_shown_first_and_the_round_on_show_changes_only_if_the_organiser_chooses():
    desk = Desk.create(pairs=6).draw()
    desk.do("", **desk.form("", "scores") | desk.boxes(1, 6, 1) | desk.boxes(2, 5, 2) | desk.boxes(3, 4, 3))
    second = desk.progress.rounds[desk.progress.current_round]
    shown = desk.post("pairs/", "add", name="Late")
    assert "Drawn again: Round 3, Round 4, Round 5. 8 rounds in all." in words(shown)
    assert "Draw this round again too. 7 rounds in all. Keep every round as drawn. 11 rounds in all." in words(shown)
    desk.agree(shown)
    assert (len(desk.state.rounds), desk.progress.rounds[desk.progress.current_round]) == (8, second)
    desk.undo_last()
    shown = desk.agree(desk.post("pairs/", "add", name="Late"), late="started")
    assert "Drawn again: Round 2" in words(shown)
    desk.agree(shown)
    assert len(desk.state.rounds) == 7


def test_the_preview_says_who_now_plays_whom_who_is_level_and_what_a_withdrawal_leads_to():
    desk = Desk.create("groups", pairs=4, qualifiers=3).draw().play_stage(lambda *_: (10, 5)).draw()
    shown = words(desk.score(3, 4, 5, 10))
    assert "Now: Semi-finals, P2 against P4 Now through to the knockout: P4. No longer through: P3." in shown
    shown = words(desk.score(1, 2, 5, 10))
    assert "Now: Semi-finals, P2 has a bye Now: Semi-finals, P1 against P3 Now: Final, P2 waits for its" in shown
    assert "Level in place 1: P1, P2, P3." in words(desk.score(1, 3, 5, 10))

    league = Desk.create(pairs=3).draw()
    league.score(2, 3, 300, 180)
    shown = words(league.post("pairs/3/", "withdraw", how="results_stand"))
    assert "Won without playing: Round 2, P3 0–244 P1 (no-show)" in shown
    shown = words(league.post("pairs/3/", "withdraw", how="struck_out"))
    assert "No longer counts: Round 1, P2 300–180 P3 Cancelled: Round 2, P3 against P1" in shown


def test_after_keeping_as_played_the_standings_mark_those_who_did_go_through():
    desk = Desk.create("groups", pairs=4).draw().play_stage(lambda *_: (10, 5)).draw().play_stage(lambda *_: (10, 5))
    desk.agree(desk.score(2, 3, 5, 10), keep="1")
    assert [line.entry for line in desk.progress.standings[0]] == [1, 3, 2, 4]
    assert ("P2 Goes through" in desk.public(), "P3 Goes through" in desk.public()) == (True, False)


@pytest.mark.django_db(transaction=True)
def test_changes_that_race_are_all_kept():
    desk = Desk.create(pairs=3)

    def dock(number):
        store.change(desk.id, lambda state: entries.adjust(state, 1, -1, str(number)), store.By.DESK)
        connection.close()

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(dock, range(12)))
    assert sorted(int(each.reason) for each in desk.state.adjustments.values()) == list(range(12))


def test_every_kind_of_change_is_in_the_log_and_can_be_undone():
    desk = Desk.create(pairs=4).draw()
    changes = {
        "The draw was adjusted.": lambda: desk.do("draw/", "rearrange", one=1, other=2, how="meet"),
        "Entered: Eva & Zé": lambda: desk.do("pairs/", "add", first="Eva", second="Zé"),
        "P2 withdrew. Its results stand.": lambda: desk.do("pairs/2/", "withdraw", how="results_stand"),
        "P1 -5: Talking": lambda: desk.do("pairs/1/", "adjust", way="dock", points=5, reason="Talking"),
        "P1 0–244 P4 (no-show)": lambda: desk.do(f"encounters/{desk.between(1, 4).key}/", "no_show", absent=1),
        "New name: Natal": lambda: desk.set_rules(name="Natal"),
        "The draw was taken back.": lambda: desk.do("draw/", "take_back"),
    }
    for line, change in changes.items():
        before = desk.state.copy()
        change()
        assert line in words(desk.get("log/"))
        before.last_id = desk.undo_last().state.last_id
        assert desk.state == before


@pytest.mark.parametrize(("language", "kind"), [("en", "xlsx"), ("pt-pt", "csv"), ("pt-br", "xlsx")])
def test_what_is_exported_can_be_imported_into_a_new_tournament(language, kind):
    rules = {"contest": "matches", "matches": 2, "group_size": 3, "third_place": "on", "tiebreak_4": "game_points"}
    desk = Desk.create("groups", pairs=5, **rules)
    desk.do("pairs/", "add", name="=1+1", first="Zé", second="@João").draw()
    desk.do(f"encounters/{desk.between(1, 5).key}/", "no_show", absent="1 5")
    unusual = desk.score(2, 3, 5, 0)
    desk.do(
        f"?round={desk.between(2, 3).pairing.round}",
        **Form(unusual.text, "scores").fields,
        **{f"right-{desk.between(2, 3).key}": "on"},
    )
    desk.play_stage(lambda one, other: (1, 1, 7, 7) if other == 4 or one == 4 else (2, 0, 8, one))
    [level] = desk.progress.level_sets()
    desk.do("draw/", "play_off", entry=[line.entry for line in level]).play_stage(lambda *_: (0, 2)).draw()
    level = desk.progress.of_stage(Stage.KNOCKOUT)[0]
    desk.score(*level.meeting, 1, 1)
    desk.do(f"encounters/{level.key}/", "through", entry=level.meeting[1]).play_stage(lambda *_: (2, 0))
    desk.do("pairs/6/", "adjust", way="dock", points=2, reason="-Renúncia")
    data = desk.client.get(f"{desk.home}desk/export/{kind}/", headers={"Accept-Language": language}).content

    copy = Desk.create() if kind == "xlsx" else Desk.create("groups", **rules)
    shown = copy.post("import/", "take_in", file=upload(data))
    assert copy.state.entries == {}
    copy.agree(shown)

    def outcome(each):
        name = {id_: entry.label for id_, entry in each.state.entries.items()}
        lines = sorted(
            (name[a.entry], a.place, a.points, a.game_points) for b in each.progress.standings.values() for a in b
        )
        return lines, [(place, name[entry]) for place, entry in each.progress.podium], len(each.state.results)

    assert outcome(copy) == outcome(desk)
    assert len(copy.progress.podium) == 3
    if kind == "xlsx":
        assert sorted(each.players for each in copy.state.entries.values())[-1] == ("Zé", "@João")
        cells = [cell for sheet in openpyxl.load_workbook(io.BytesIO(data)) for row in sheet.rows for cell in row]
        assert {cell.data_type for cell in cells if cell.value == "=1+1"} == {"s"}
    before = desk.state
    desk.do("import/", "take_in", file=upload(data))
    assert desk.state == before


def test_the_groups_and_every_rounds_slips_can_be_printed_at_home_beforehand():
    desk = Desk.create("groups", pairs=8).draw()
    assert "Group A P1 P4 P5 P8 Group B P2 P3 P6 P7" in words(desk.get("print/draw/?round=all"))
    assert desk.get("print/slips/?round=all").text.count('class="slip"') == 12
    desk.score(1, 8, 10, 0)
    assert "P1 Going through, as things stand" in desk.public()


def test_a_wrong_sheet_is_refused_with_its_row_and_nothing_is_half_imported():
    desk = Desk.create(pairs=4).draw()
    sheet = b"Round,Pair A,Pair B,Score A,Score B\n1,P1,P4,300,180\n1,P2,P3,300,190\n"
    assert "Row 3: The two scores add up to 490" in words(desk.post("import/", "take_in", file=upload(sheet)))
    assert desk.state.results == {}


@pytest.mark.parametrize(
    ("limit", "page", "do", "fields"),
    [
        (Limit.DESK_CHANGES, "pairs/", "add", {"first": "Conceição"}),
        (Limit.SHEETS, "pairs/list/", "read", {"text": "Conceição e Rui"}),
        (Limit.LARGE_DESK_CHANGES, "pairs/", "draw", {}),
    ],
)
def test_a_limit_that_is_used_up_changes_nothing_and_keeps_what_was_typed(limit, page, do, fields):
    desk = Desk.create(pairs=46 if do == "draw" else 0)
    before, key = desk.state, f"{limit.label}:{desk.row.organisers.get().player_id}"
    Usage.objects.update_or_create(key=key, defaults={"spent": limit.count, "resets_at": timezone.now() + limit.period})
    refused = desk.post(page, do, **fields)
    assert (refused.status_code, desk.state) == (429, before)
    assert all(typed in refused.text for typed in fields.values())


def test_names_stay_text_on_every_page():
    desk = Desk.create("groups", "duplicate", name="<i>Festa", pairs_report="on", sign_up="on")
    assert "<i " not in desk.post("pairs/list/", "read", text='Ana e Rui "<i ').text
    for number in "123":
        desk.do("pairs/", "add", name=f"<i>{number}", first="<i>a", second="<i>b")
    desk.draw().set_dates(start="2047-02-05", place="<i>café")
    desk.do("pairs/1/", "edit", first="<i>a", second="<i>b", name="<i>1", substitute="<i>s")
    desk.do("pairs/1/", "adjust", way="add", points=1, reason="<i>why")
    key = next(iter(desk.progress.by_key))
    desk.do(f"encounters/{key}/", "real_cards", real=1)
    at_the_desk = [
        "",
        "pairs/",
        "pairs/1/",
        "draw/",
        "rules/",
        "share/",
        "log/",
        "dates/",
        "again/",
        f"encounters/{key}/",
    ]
    printed = [f"print/{what}/" for what in ("draw", "slips", "tables", "standings", "links", "pair-links", "poster")]
    public = ["?pair=1", "calendar/", "tv/", "sign-up/", f"deals/{desk.progress.current_round}/"]
    for path in (*(f"desk/{page}" for page in (*at_the_desk, *printed)), *public):
        page = desk.client.get(desk.home + path)
        assert (path, page.status_code, "<i>" in page.text, "&lt;i&gt;" in page.text) == (path, 200, False, True)
    assert "<i>" not in Client().get(desk.link_of(1)).text
