"""The phone scores as the server does, under every house rule."""

from dataclasses import asdict
from itertools import product

import pytest
from msgspec import ValidationError, json

from games.records import read_record
from games.rules import CLASSIC, Count, Direction, HouseRules, Score, Sweep, Tie, score_deal
from games.rules.house import RULES
from games.rules.values import changed_rules, rules_view
from games.tables.projection import score_view
from tests.device.node import on_the_phone

LENGTHS = [{"target": 1}, {"target": 4}, {"deals": 2}, {"deals": 3, "count": Count.POINTS}]
EVERY_KIND = [HouseRules(tie, sweep, **length) for tie, sweep, length in product(Tie, Sweep, LENGTHS)]
# Pair 0's card points and tricks, on each side of every threshold.
ENDINGS = [(0, 0), (0, 1), (29, 3), (30, 3), (59, 5), (60, 5), (61, 5), (90, 7), (91, 7), (120, 9), (120, 10)]


def plain(value):
    return json.decode(json.encode(value))


def test_the_phone_knows_every_value_of_every_house_rule():
    values, classic = on_the_phone("return [phone.RULE_VALUES, phone.CLASSIC]")
    assert values == {rule.name: [None] * bool(rule.unset) + list(rule.values) for rule in RULES}
    assert classic == rules_view(CLASSIC)


def test_every_ending_scores_the_same_after_ties_and_after_other_deals():
    runs = [*product(ENDINGS, repeat=2), *(((60, 5),) * ties + (ending,) for ties in (0, 2, 3) for ending in ENDINGS)]
    given, expected = [], []
    for rules, run in product(EVERY_KIND, runs):
        deals = [{"points": (points, 120 - points), "tricksWon": (tricks, 10 - tricks)} for points, tricks in run]
        score, results = Score(), []
        for deal in deals:
            results.append(score_deal(deal["points"], deal["tricksWon"], rules, score.ties))
            score = score.after(results[-1])
        given.append([deals, rules_view(rules)])
        ending = {"isOver": score.is_over(rules), "winner": score.winner(rules)}
        expected.append({"results": results, **score_view(score, rules), **ending})
    script = """return given.map(([deals, rules]) => {
        const scored = phone.scoreMatch(deals, rules);
        return { ...scored, stake: phone.stakeAfter(scored.ties, rules) };
    })"""
    assert on_the_phone(script, given) == plain(expected)


def test_rules_are_changed_and_refused_as_on_the_server():
    def changed(rules, changes):
        try:
            return rules_view(changed_rules(rules, changes))
        except ValidationError:
            return None

    changes = [
        *(
            {"tie": "carry"},
            {"target": 4},
            {"target": 7},
            {"deals": 3},
            {"deals": None},
            {"deals": 5, "count": "points"},
        ),
        *({"target": 4, "deals": 3}, {"target": 7, "deals": 3}, {"target": 7, "deals": 5}, {"unknown": 1}, {}),
        *({"target": 0}, {"target": 21}, {"target": "4"}, {"deals": 1.5}, {"tie": None}, {"sweep": "all"}),
    ]
    cases = list(product([CLASSIC, HouseRules(deals=3, count=Count.POINTS)], changes))
    given = [(rules_view(rules), each) for rules, each in cases]
    assert on_the_phone("return given.map((each) => phone.changedRules(...each))", given) == [
        changed(*case) for case in cases
    ]


@pytest.mark.long
def test_seeded_matches_give_records_that_the_server_scores_the_same():
    kinds = [*EVERY_KIND, HouseRules(target=20, direction=Direction.CLOCKWISE), HouseRules(deals=20)]
    script = """return Promise.all(given.map(async (rules, seed) => {
        const random = phone.seeded(seed);
        const first = phone.newState({ player: phone.player, level: "beginner", rules }, random);
        const seat = phone.sitAt(first, { random });
        const view = await seat.playUntil(({ match }) => match.ending, (legal) => legal[random(legal.length)]);
        return [view.match, seat.saves.at(-1).finished.record];
    }))"""
    for rules, (shown, text) in zip(kinds, on_the_phone(script, list(map(rules_view, kinds))), strict=True):
        match = read_record(text.encode()).match
        assert (match.rules, match.is_over, match.winner) == (rules, True, shown["winner"])
        assert shown["results"] == plain([asdict(result) for result in match.results])
        assert shown["score"] == list(match.score.counted(rules))
