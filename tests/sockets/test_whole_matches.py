"""Whole matches over real sockets, with everything that each reader is sent checked for hidden cards."""

import json
import re

import pytest

from games.records import Proof, hash_of
from games.rules import Deal
from tests.clients import Visitor, is_over, play_until

CARD = re.compile(r"\b[A7KJQ2-6][CDHS]\b")


def deals_seen_by(tab):
    """The last view of each deal."""
    views = [message for message in tab.messages if message["type"] == "view" and message["match"]]
    return {view["match"]["deal"]["number"]: view["match"]["deal"] for view in views if view["match"]["deal"]}


def hands_of(deal):
    hands = [[], [], [], []]
    for trick in deal["tricks"]:
        for place, card in enumerate(trick["cards"]):
            hands[(trick["leader"] + place) % 4].append(card)
    return hands


def assert_nothing_hidden_was_sent(tab, seat):
    finished = deals_seen_by(tab)
    for message in tab.messages:
        deal = message["match"]["deal"] if message["type"] == "view" and message["match"] else None
        known, over = set(), 0
        if deal:
            known = {deal["turned"], *(card for trick in (*deal["tricks"], deal["trick"]) for card in trick["cards"])}
            known |= set() if seat is None else set(hands_of(finished[deal["number"]])[seat])
            over = len(message["match"]["results"])
        text = json.dumps(message)
        assert set(CARD.findall(text)) <= known
        assert not any(later["proof"]["secrets"][0] in text for number, later in finished.items() if number > over)


def test_a_match_against_bots_is_played_to_its_end(server):
    tab = Visitor(server.url).play_bots()
    play_until([tab], is_over)
    match = tab.view["match"]
    assert match["ending"] == "won"
    assert match["score"][match["winner"]] >= 4
    assert_nothing_hidden_was_sent(tab, seat=0)


@pytest.mark.journey
def test_four_friends_and_a_spectator_see_one_match_and_no_hidden_card(server):
    visitors = [Visitor(server.url) for _ in range(5)]
    host = visitors[0].play_friends()
    tabs = [host, *(visitors[seat].open_table(host.path).sit(seat, f"Friend {seat}") for seat in (1, 2, 3))]
    tabs.append(visitors[4].open_table(host.path))
    host.send("start")
    play_until(tabs, lambda view: view["match"] and view["match"]["deal"])
    for visitor in visitors:
        assert not CARD.findall(visitor.get(host.path).text)
    play_until(tabs, is_over)

    assert all(tab.view["match"] == host.view["match"] for tab in tabs)
    assert sum(host.view["table"]["tally"]) == 1
    for tab, seat in zip(tabs, (0, 1, 2, 3, None), strict=True):
        assert_nothing_hidden_was_sent(tab, seat)
    for deal in deals_seen_by(host).values():
        proof = Proof(**deal["proof"])
        assert proof.fault(Deal.from_hands(hands_of(deal), deal["dealer"], deal["turned"])) is None
        assert proof.hashes[0] == hash_of(proof.secrets[0])
