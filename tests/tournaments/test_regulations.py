"""Five published regulations, each set up and run to its end through the desk's own pages."""

import pytest

from lobby.tournaments.engine.state import Stage
from tests.pages import words
from tests.tournaments.desk import Desk

pytestmark = pytest.mark.django_db


def tiebreaks(*order):
    return {f"tiebreak_{number}": name for number, name in enumerate([*order, "", "", "", "", ""][:5], 1)}


def knockout(desk):
    return [each.entries for each in desk.progress.of_stage(Stage.KNOCKOUT)]


def test_andrinense_sixteen_pairs_by_card_points_with_docked_points_a_substitute_and_namesakes():
    desk = Desk.create(pairs=15)
    desk.do("pairs/", "add", first="Ana 1", second="Ana 1").draw()
    assert (len(desk.state.rounds), len(desk.state.pairings)) == (15, 120)
    assert "add up to 470, and should add up to 480" in words(desk.score(1, 2, 240, 230))

    desk.do("pairs/3/", "edit", first="Ana 3", second="Rui 3", name="P3", substitute="Inês")
    desk.do("pairs/3/", "substitute", position=1)
    # Everything ends 240-240 but these, which leave twelve pairs level on points.
    special = {(1, 2): 250, (1, 14): 230, (2, 14): 250, (3, 12): 260, (3, 13): 220, (8, 15): 290}
    desk.play_stage(lambda *meeting: (special.get(meeting, 240), ""))
    desk.do("pairs/8/", "adjust", way="dock", points=120, reason="Renúncia")

    assert desk.progress.finished
    assert desk.state.entries[3].players == ("Ana 3", "Inês")
    assert desk.places()[:6] == [(1, 13), (2, 3), (3, 1), (3, 2), (3, 14), (6, 4)]
    assert desk.places()[-3:] == [(14, 12), (15, 15), (16, 8)]
    page = desk.public()
    assert "P3 Encounters won: 1 · Best score in one encounter: 260" in page
    assert "P4 Encounters won: 0 · Shares the place" in page
    assert "-120: Renúncia" in page


def test_passatempo_series_with_game_points_a_play_off_and_semi_finals_first_against_fourth():
    rules = {"group_size": 5, "qualifiers": 4, "contest": "first_to", "matches": 3, "target": 4, "draw": 0}
    desk = Desk.create("groups", pairs=5, **rules, **tiebreaks("head_to_head", "scored", "game_points")).draw()
    assert "The winner needs exactly 3" in words(desk.score(1, 2, 2, 1))
    # 3, 4 and 5 beat each other in a ring. 3 has more game points, and only a play-off can part the others.
    ring = {(3, 4): (3, 1, 14, 8), (4, 5): (3, 1, 13, 8), (3, 5): (1, 3, 8, 13)}
    desk.play_stage(lambda *meeting: ring.get(meeting, (3, 0, 12, 2)))
    assert desk.places() == [(1, 1), (2, 2), (3, 3), (4, 4), (4, 5)]
    assert "must be put in order first: P4, P5" in words(desk.post("draw/", "draw"))

    desk.do("draw/", "play_off", entry=[4, 5]).play_stage(lambda *_: (2, 3)).draw()
    assert knockout(desk) == [(1, 5), (2, 3), (None, None)]
    assert "in order: head to head, most matches won, game points" in desk.public()
    assert "P3 Goes through Game points in the series: 26" in desk.public()
    assert desk.play_stage(lambda *_: (3, 2)).progress.podium == [(1, 1), (2, 2)]


def test_reguengo_groups_of_about_eight_where_a_loss_is_worth_more_than_a_no_show():
    rules = {"group_size": 8, "qualifiers": 4, "contest": "matches", "matches": 5, "target": 4, "loss": 1}
    desk = Desk.create("groups", pairs=15, **rules, **tiebreaks("head_to_head", "scored", "conceded", "game_points"))
    desk.draw()
    assert list(desk.progress.groups.values()) == [[1, 4, 5, 8, 9, 12, 13], [2, 3, 6, 7, 10, 11, 14, 15]]
    absent = desk.between(1, 13)
    desk.do(f"encounters/{absent.key}/", "no_show", absent=13)
    assert desk.score(14, 15, 4, "").status_code == 302  # out of turn, as happens over ten days
    desk.play_stage(lambda *_: (3, 2)).draw()
    assert [line.points for line in desk.progress.standings[0]] == [18, 16, 14, 12, 10, 8, 5]
    assert sorted(map(sorted, knockout(desk)[:4])) == [[1, 7], [2, 8], [3, 5], [4, 6]]
    assert desk.play_stage(lambda *_: (5, 0)).progress.podium[0] == (1, 1)


def test_benfeita_a_knockout_drawn_again_each_round_with_ten_nil_for_a_no_show():
    desk = Desk.create("knockout", pairs=16, seeded=False, redraw="on", target=10, grace=15).draw()
    assert "A pair that is not there after 15 min loses 10–0." in desk.public()
    late = desk.progress.of_stage(Stage.KNOCKOUT)[0]
    desk.do(f"encounters/{late.key}/", "no_show", absent=late.meeting[1])
    assert desk.between(*late.meeting).result.scores == (10, 0)
    for rounds in (1, 2, 3):
        assert len(desk.play_stage(lambda *_: (11, 9)).state.rounds) == rounds
        desk.draw()
    champion = min(desk.progress.final.meeting)
    assert desk.play_stage(lambda *_: (10, 0)).progress.podium[0] == (1, champion)


@pytest.mark.parametrize(
    ("format_", "target", "order", "encounters"),
    [("knockout", 10, "head_to_head", 7), ("all_play_all", 12, "difference", 28), ("groups", 12, "scored", 15)],
)
def test_sao_cibrao_any_of_three_formats_with_a_projector_and_a_qr_code(format_, target, order, encounters):
    rules = {"contest": "match", "target": target, "by": "wins", "group_size": 4, **tiebreaks(order)}
    desk = Desk.create(format_, pairs=8, **rules)
    assert f"A match to {target} cannot end" in words(desk.draw().score(1, 8, target - 1, 3))
    while not desk.play_stage(lambda *_: (target, 7)).progress.finished:
        desk.draw()
    assert (len(desk.state.results), desk.progress.podium[:2]) == (encounters, [(1, 1), (2, 2)])
    television = desk.client.get(f"{desk.home}tv/")
    assert "The winners 1 P1 2 P2" in words(television)
    assert 'class="qr" src="data:image/svg+xml' in television.text
