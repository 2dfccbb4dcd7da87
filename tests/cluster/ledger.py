"""What the database holds, read from outside the site, and whether it agrees with what players were told."""

import json
import sqlite3
from contextlib import closing

from games.rules import Deal
from tests.cluster.crowd import cards_of
from tests.servers import Server, wait_for

_FINISHED_DEALS = """
    SELECT replay_id, number, dealer, hands, turned, played
    FROM games_deal JOIN games_match ON games_match.id = match_id
"""


def query(site, sql):
    """The site is a Cluster, or the embedded Server."""
    if not isinstance(site, Server):
        return site.query(sql)
    with closing(sqlite3.connect(site.data_dir / "sueca.sqlite3", timeout=20)) as database, database:
        return database.execute(sql).fetchall()


def stored_tables(site):
    return {table_id: json.loads(state) for table_id, state in query(site, "SELECT id, state FROM games_table")}


def stored_versions(site):
    return {table_id: table["version"] for table_id, table in stored_tables(site).items()}


def stored_deals(site):
    """By match and number, each replayed through the rules, which refuse a card that comes twice or out of turn."""
    deals = {}
    for table in stored_tables(site).values():
        if deal := table["match"] and table["match"]["deal"]:
            dealt = Deal.from_hands(deal["hands"], deal["dealer"], deal["turned"])
            deals[table["match"]["id"], deal["number"]] = dealt.play_all(deal["played"])
    for match, number, dealer, cards, turned, played in query(site, _FINISHED_DEALS):
        hands = [cards.split()[start : start + 10] for start in range(0, 40, 10)]
        deals[match, number] = Deal.from_hands(hands, dealer, turned).play_all(played.split())
    return deals


def audit(site, crowd):
    """Stop the crowd, check that nothing was lost, and return the deals that it played."""
    crowd.stop_playing()
    wait_for(lambda: _all_see_what_is_stored(site, crowd), "every player to see the stored table")
    shown = {player: dict(player.shown) for player in crowd.players}  # first, because bots may still be playing
    deals = stored_deals(site)
    for player in crowd.players:
        for key, cards in shown[player].items():
            assert deals[key].played[: len(cards)] == cards, f"an acknowledged card of {key} is not in the database"
            own = set(deals[key].hands[player.seat]).intersection(cards)
            assert {(*key, card) for card in own} <= player.sent, f"a card of {key} was played without its owner"
    return [deals[key] for key in {key for player in crowd.players for key in shown[player]}]


def _all_see_what_is_stored(site, crowd):
    crowd.raise_any_failure()
    stored = stored_tables(site)
    for table_id, players in crowd.tables.items():
        # Not the revision: a step of the shuffle changes, and is sent to, only the seat that took it.
        shared = [{part: player.view[part] for part in ("table", "seats", "match")} for player in players]
        table, match = stored[table_id], shared[0]["match"]
        if any(view != shared[0] for view in shared) or table["absent"] or match["version"] != table["version"]:
            return False
        if match["deal"]:
            assert list(cards_of(match["deal"])) == table["match"]["deal"]["played"]
    return True
