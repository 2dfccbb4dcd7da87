"""Matches stored as a table stores them, without the time that a table takes."""

import random

from django.utils import timezone

from games.bots import Level
from games.codes import new_id
from games.models import Ending, Match
from games.players import limits
from games.records import Proof, hash_of, pack_from
from games.rules import CLASSIC, Deal
from games.rules import Match as PlayedMatch
from games.tables import archive
from games.tables.state import DealState, MatchState, Person
from tests.playing import play_randomly
from tests.servers import ROOT

RECORDS = ROOT / "tests/fixtures/records"
MATCH_RECORD = (RECORDS / "match.sueca").read_text(encoding="utf-8")


def stored_match(players, seed=0, rules=CLASSIC, kind="public"):
    """`players` are by seat, with None for a bot. Every person's secret is in every shuffle."""
    rng, played = random.Random(seed), PlayedMatch(rules)
    state = MatchState(new_id(), rules, timezone.now())
    archive.open_match(state, None, kind)
    seats = {seat: Person.of(player) if player else Level.CLUB for seat, player in enumerate(players)}
    archive.enrol(state.id, seats, 1, starters=True)
    while played.winner is None:
        secrets = tuple(rng.randbytes(32).hex() if giver else None for giver in (True, *players))
        proof = Proof(tuple(secret and hash_of(secret) for secret in secrets), secrets)
        deal = play_randomly(Deal.from_pack(pack_from(secrets), len(played.deals) % 4), rng)
        played = played.add(deal)
        archive.store_deal(
            state.id, DealState(len(played.deals), deal.dealer, deal.hands, deal.turned, proof, deal.played)
        )
    state.results, state.ending = list(played.results), Ending.WON
    archive.close_match(state)
    return Match.objects.get(replay_id=state.id)


def use_up(limit, player, leaving=0):
    for _ in range(limit.count - leaving):
        limits.spend(limit, player.pk)
