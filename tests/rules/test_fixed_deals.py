"""Matches of so many deals: in the rules, in records, for the bots and at a table."""

import json
from dataclasses import replace

import pytest

from games.bots.search.stakes import game_points, match_stakes
from games.models import Match as StoredMatch
from games.records import Record, RecordError, messages, read_record, write_record
from games.records.sheet import score_data, score_sheet
from games.replays.importing import import_record
from games.replays.listing import Search, find_matches
from games.rules import PACK, Count, Deal, HouseRules, Match, Score, Tie, score_deal
from games.rules.values import changed_rules
from games.tables.house_rules import rules_in_full, rules_label
from games.tables.sources import GivenPacks, Pack
from lobby.accounts.profiles import profile_of
from tests.views import view_of

POINTS = HouseRules(deals=2, count=Count.POINTS)


def sweep_by(dealer):
    deal = Deal.from_pack(PACK, dealer)
    while not deal.is_over:
        deal = deal.play(deal.turn, deal.legal[0])
    return deal


def drawn(rules):
    return Match(rules).add(sweep_by(0)).add(sweep_by(1))


def after(rules, *points):
    score = Score()
    for each in points:
        score = score.after(score_deal((each, 120 - each), (5, 5), rules, score.ties))
    return score


def test_the_two_ways_of_counting_can_name_different_winners():
    games, points = HouseRules(deals=3), HouseRules(deals=3, count=Count.POINTS)
    score = after(games, 61, 61, 30)
    assert (score.counted(games), score.winner(games)) == ((2, 1), 0)
    assert (score.counted(points), score.winner(points)) == ((152, 208), 1)


def test_every_deal_is_played_whatever_the_target_and_a_tie_is_one_of_them():
    rules = HouseRules(deals=3, target=1, tie=Tie.CARRY)
    assert (after(rules, 100, 100).is_over(rules), after(rules, 100, 100).winner(rules)) == (False, None)
    assert after(rules, 100, 100, 60).winner(rules) == 0


def test_a_drawn_match_is_over():
    match = drawn(POINTS)
    assert (match.is_over, match.winner) == (True, None)
    with pytest.raises(ValueError, match="drawn"):
        match.add(sweep_by(2))


def test_count_means_nothing_in_a_match_to_a_target():
    rules = HouseRules(count=Count.POINTS)
    assert after(rules, 100).counted(rules) == (2, 0)


@pytest.mark.parametrize("deals", [0, 21])
def test_a_match_is_one_to_twenty_deals(deals):
    with pytest.raises(ValueError, match="deals"):
        HouseRules(deals=deals)


@pytest.mark.parametrize(
    ("changes", "target", "deals"),
    [
        ({"target": 4}, 4, None),
        ({"target": 7, "deals": 2, "count": "points"}, 7, None),
        ({"target": 4, "deals": 2, "tie": "carry"}, 4, 2),
        ({"target": 7, "deals": 3}, 7, 3),
        ({"tie": "carry"}, 4, 2),
    ],
)
def test_whoever_sets_a_target_gets_a_match_to_it(changes, target, deals):
    changed = changed_rules(POINTS, changes)
    assert (changed.target, changed.deals) == (target, deals)


def test_only_the_rules_that_hold_are_said():
    assert rules_in_full(POINTS) == ["The match is 2 deals.", "The pair with more card points wins."]
    assert rules_label(HouseRules(deals=4)) == "Classic, 4 deals"


@pytest.mark.parametrize(
    ("rules", "number"), [(HouseRules(target=10), 1), (HouseRules(target=11), 2), (HouseRules(deals=2), 2), (POINTS, 2)]
)
def test_a_record_says_format_2_only_if_it_needs_to(rules, number):
    record = Record(drawn(rules))
    assert write_record(record).startswith(f'[Format "{number}"]')
    assert read_record(write_record(record)) == record


@pytest.mark.parametrize("heading", ["", '[Format "1"]'])
@pytest.mark.parametrize("rules", [POINTS, HouseRules(deals=2), HouseRules(target=20)])
def test_nobody_has_to_type_the_formats_number(rules, heading):
    record = Record(drawn(rules))
    assert read_record(write_record(record).replace('[Format "2"]', heading)) == record


def test_the_format_may_follow_the_tags_that_need_it():
    heading, *lines = write_record(Record(drawn(POINTS))).splitlines()
    assert read_record("\n".join([*lines[:4], heading, *lines[4:]])).match.rules == POINTS


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('[Deals "2"]', '[Deals "1"]', messages.MATCH_OVER),
        ('[Deals "2"]', '[Deals "21"]', messages.BAD_NUMBER),
        ('[Deals "2"]', "Deals: 2", messages.BROKEN_TAG),
        ('[Deals "2"]', '[Deals "2"] [Target "4"]', messages.TARGET_AND_DEALS),
        ('[Deals "2"]', "", messages.COUNT_WITHOUT_DEALS),
        ('[Format "2"]', '[Format "3"]', messages.UNKNOWN_FORMAT),
    ],
)
def test_a_wrong_length_is_refused_by_name(old, new, message):
    with pytest.raises(RecordError) as caught:
        read_record(write_record(Record(drawn(POINTS))).replace(old, new))
    assert caught.value.template == message


def test_the_score_command_tells_a_draw_from_an_unfinished_match():
    record, unfinished = Record(drawn(POINTS)), Record(drawn(replace(POINTS, deals=3)))
    assert score_sheet(record).endswith("The match is drawn, at 120-120.")
    assert "Deals: 2. Count: points." in score_sheet(record)
    assert score_sheet(unfinished).endswith("The match is unfinished, at 120-120.")
    assert [json.loads(json.dumps(score_data(each)))["drawn"] for each in (record, unfinished)] == [True, False]


def test_in_the_last_deal_a_bot_plays_for_the_card_points_that_it_lacks():
    for pair, needed in ((0, 80), (1, 40)):
        stakes = match_stakes(POINTS, after(POINTS, 40), pair)[:, 5]
        assert stakes[0] == stakes[needed - 1] < stakes[needed] < stakes[needed + 1] == stakes[120]


def test_with_deals_to_come_every_card_point_counts_and_61_is_nothing_special():
    stakes = match_stakes(replace(POINTS, deals=4), Score(), 0)[:, 5]
    assert stakes[61] - stakes[59] == pytest.approx(stakes[66] - stakes[64], rel=0.05)
    assert game_points(POINTS, Score(), 1)[90, 5] == 1


def test_one_game_point_behind_a_bot_needs_91_to_win_the_last_deal():
    rules = HouseRules(deals=2, target=1)
    stakes = match_stakes(rules, after(rules, 50), 0)[:, 5]
    assert stakes[10] == stakes[60] < stakes[61] == stakes[90] < stakes[91] == stakes[119]


def test_a_drawn_match_is_played_listed_replayed_and_shown_as_a_draw(world, client):
    ana, packs = world.player("Ana"), GivenPacks((Pack(" ".join(PACK)),) * 3, 0)
    table = world.solo_table(ana, POINTS, packs).play_to_end().state
    view = view_of(table, ana)["match"]
    assert (view["score"], view["winner"], view["ending"], table.tally) == ([120, 120], None, "drawn", (0, 0))
    [row] = find_matches(Search(player=ana)).rows
    assert (row.match.drawn, row.match.score_0, row.match.score_1) == (True, 120, 120)
    tally = profile_of(ana, own=True).tallies["all"]
    assert (tally.played, tally.won, tally.drawn, tally.lost) == (1, 0, 1, 0)
    assert "Drawn" in client.get("/replays/").text
    assert '"ending": "drawn"' in client.get(f"/replays/{row.match.replay_id}/").text


def test_an_imported_draw_is_a_finished_match(world):
    import_record(world.player("Ana"), write_record(Record(drawn(HouseRules(deals=2)))))
    match = StoredMatch.objects.get()
    assert (match.drawn, match.score_0, match.score_1) == (True, 4, 4)
