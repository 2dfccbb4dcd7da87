"""Matches that a phone dealt, sent when its line returns."""

import json
import random
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from games.models import Match, Par, Player
from games.records import Record, write_record
from games.rules import PACK, Deal, HouseRules
from games.rules import Match as Played
from lobby.accounts.profiles import profile_of
from tests.moderation.staff import client_of

pytestmark = pytest.mark.usefixtures("world")


def finished(deals=2, rules_deals=2, **changes):
    lot, match = random.Random(1), Played(HouseRules(deals=rules_deals))
    for dealer in range(deals):
        deal = Deal.from_pack(lot.sample(PACK, len(PACK)), dealer)
        while not deal.is_over:
            deal = deal.play(deal.turn, deal.legal[0])
        match = match.add(deal)
    return {
        "id": "0123456789abcdef" * 2,
        "started": "2030-01-03T20:00:00.000Z",
        "ended": "2030-01-03T20:20:00.000Z",
        "bots": [[None, "club", "club", "club"], [None, "club", "beginner", "club"]][:deals],
        "record": write_record(Record(match)),
        **changes,
    }


def send(client, match, account=""):
    fields = {"match": json.dumps(match), "account": account}
    return client.post("/play/device/matches/", fields, headers={"Accept": "application/json"})


def test_it_is_among_its_players_matches_with_a_replay_and_counts_nowhere(client):
    replay = send(client, finished()).json()["replay"]
    match, player = Match.objects.get(), Player.objects.get()
    mine = client.get("/matches/").content.decode()
    assert replay in mine
    assert "Played on the phone" in mine
    assert client.get(replay).status_code == 200
    assert client.get(f"{replay}record/").content.decode().count("Dealer") == 2
    assert match.ended_at.isoformat() == "2030-01-03T20:20:00+00:00"
    assert list(match.participants.values_list("seat", "from_deal", "bot")) == [
        (0, 1, ""),
        (1, 1, "club"),
        (2, 1, "club"),
        (3, 1, "club"),
        (2, 2, "beginner"),
    ]
    for search in ({}, {"name": player.name}):
        assert replay not in Client().get("/replays/", search).content.decode()
    assert profile_of(player, own=True).tallies["all"].played == 0
    assert (match.rated, Par.objects.count()) == (False, 0)


def test_sent_again_it_is_stored_once_and_follows_a_guest_whose_cookie_was_lost(client):
    first, again = send(Client(), finished()), send(client, finished())
    assert first.json() == again.json()
    assert Match.objects.count() == 1
    assert first.json()["replay"] in client.get("/matches/").content.decode()


def test_an_accounts_match_is_never_given_to_another_player(client):
    user = User.objects.create_user("Ana")
    assert send(client, finished(), account=user.pk).json()["code"] == "other_player"
    replay = send(client_of(user), finished(), account=user.pk).json()["replay"]
    send(client, finished())
    assert replay in client_of(user).get("/matches/").content.decode()
    assert replay not in client.get("/matches/").content.decode()


@pytest.mark.parametrize("ended", ["1970-01-01T00:00:00Z", "9999-12-31T23:59:59-23:00"])
def test_a_phones_wrong_clock_is_not_believed(client, ended):
    send(client, finished(ended=ended))
    match = Match.objects.get()
    assert match.ended_at == timezone.now()
    assert timedelta(0) <= match.ended_at - match.started_at < timedelta(days=2)


def swapped_cards():
    lines = finished()["record"].splitlines()
    first = next(at for at, line in enumerate(lines) if line.startswith("1."))
    lines[first + 1] = "2." + lines[first].removeprefix("1.")
    return "\n".join(lines)


@pytest.mark.parametrize(
    "changes",
    [
        {"deals": 1},
        {"record": swapped_cards()},
        {"record": "x" * 100_000},
        {"bots": [[None, "club", "club", "club"]]},
        {"bots": [[None, "master", "club", "club"]] * 2},
        {"id": "short"},
        {"ended": "yesterday"},
    ],
    ids=lambda changes: next(iter(changes)),
)
def test_what_is_not_a_finished_and_legal_match_is_refused(client, changes):
    response = send(client, finished(**changes))
    assert (response.status_code, response.json()["code"], Match.objects.count()) == (400, "bad_match", 0)
