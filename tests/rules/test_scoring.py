from dataclasses import fields

import pytest

from games.rules import PRESETS, Direction, HouseRules, Score, Sweep, Tie, score_deal
from games.rules.house import RULES


def scored(pair, points, tricks, rules, ties=0):
    """What `pair` and the others score when it takes these points and tricks."""
    step = -1 if pair else 1
    return score_deal((points, 120 - points)[::step], (tricks, 10 - tricks)[::step], rules, ties).scored[::step]


@pytest.mark.parametrize("pair", [0, 1])
@pytest.mark.parametrize(("points", "worth"), [(60, 0), (61, 1), (90, 1), (91, 2), (119, 2), (120, 4)])
def test_both_pairs_score_the_same_at_every_threshold(pair, points, worth):
    assert scored(pair, points, 9, HouseRules()) == (worth, 0)


@pytest.mark.parametrize("pair", [0, 1])
@pytest.mark.parametrize(("tricks", "worth"), [(9, 2), (10, 4)])
def test_a_sweep_by_tricks_needs_all_ten(pair, tricks, worth):
    assert scored(pair, 120, tricks, HouseRules(sweep=Sweep.TRICKS)) == (worth, 0)


@pytest.mark.parametrize(
    ("tie", "ties", "worths"),
    [
        (Tie.VOID, 2, [1, 2, 4]),
        (Tie.CARRY, 1, [2, 3, 5]),
        (Tie.CARRY, 2, [3, 4, 6]),
        (Tie.DOUBLE, 1, [2, 4, 8]),
        (Tie.DOUBLE, 2, [4, 8, 16]),
    ],
)
def test_ties_raise_the_next_decided_deal(tie, ties, worths):
    assert [scored(1, points, 9, HouseRules(tie=tie), ties)[0] for points in (61, 91, 120)] == worths


def test_ties_pile_up_and_a_decided_deal_clears_them():
    rules = HouseRules(tie=Tie.CARRY)
    tie = score_deal((60, 60), (5, 5), rules)
    score = Score().after(tie).after(tie)
    assert score == Score((0, 0), ties=2, deals=2, points=(120, 120))
    assert score.after(score_deal((50, 70), (4, 6), rules, score.ties)) == Score((0, 3), 0, 3, (170, 190))


def test_scores_that_differ_only_in_deals_or_card_points_are_not_equal():
    assert len({Score(), Score(deals=1), Score(points=(61, 59))}) == 3


@pytest.mark.parametrize(("target", "winner"), [(4, 0), (5, None)])
def test_a_sweep_wins_outright_only_a_match_to_four(target, winner):
    rules = HouseRules(target=target)
    assert Score().after(score_deal((120, 0), (10, 0), rules)).winner(rules) == winner


@pytest.mark.parametrize("target", [0, 21])
def test_the_target_is_one_to_twenty(target):
    with pytest.raises(ValueError, match="1 to 20"):
        HouseRules(target=target)


def test_the_presets():
    assert {
        "classic": HouseRules(Tie.VOID, Sweep.POINTS, 4, Direction.COUNTERCLOCKWISE),
        "bandeira": HouseRules(Tie.CARRY, Sweep.TRICKS, 4, Direction.COUNTERCLOCKWISE),
        "brazil": HouseRules(Tie.CARRY, Sweep.TRICKS, 4, Direction.CLOCKWISE),
    } == PRESETS
    assert PRESETS["brazil"].preset == "brazil"
    assert HouseRules(target=7).preset is None


def test_every_house_rule_is_described():
    assert [rule.name for rule in RULES] == [field.name for field in fields(HouseRules)]
    for rule in RULES:
        assert getattr(HouseRules(), rule.name) in ([None] if rule.unset else rule.values)
        assert isinstance(rule.values, range) or set(rule.at_the_table) == set(rule.values)
