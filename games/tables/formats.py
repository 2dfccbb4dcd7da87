"""The stored state's format, and the upgrade from each earlier one.

A release that adds, drops or changes a field takes the next number and adds a step here. A step spells out every
value, and imports no default from the code of the day, so a changed default never changes a stored table.
"""

from collections.abc import Callable
from typing import Any

from django.utils import timezone
from msgspec import Struct, ValidationError, json

FORMAT = 3

Stored = dict[str, Any]


class _Stamp(Struct):
    format: int = 1  # which had no number


_stamp = json.Decoder(_Stamp)
_AS_WE_WRITE_IT = f',"format":{FORMAT}}}'  # which saves a card from parsing its table twice


def upgraded(text: str) -> str:
    """A stored state in today's format. Its row follows at the next write."""
    found = FORMAT if text.endswith(_AS_WE_WRITE_IT) else _stamp.decode(text).format
    if found == FORMAT:
        return text
    if found not in _STEPS:
        raise ValidationError(f"this release cannot read a table stored in format {found}")
    table = json.decode(text)
    for number in range(found, FORMAT):
        table = {**_STEPS[number](table), "format": number + 1}
    return json.encode(table).decode()


_TO_A_TARGET = {"deals": None, "count": "games"}


def _from_1(stored: Stored) -> Stored:
    """Format 1 left out whatever had its default."""
    table = {
        "seats": [{}, {}, {}, {}],
        "rules": {"tie": "void", "sweep": "points", "target": 4, "direction": "counterclockwise"},
        "purpose": {"opener": "queue", "key": ""} if stored["kind"] == "matchmade" else None,
        "pace": "normal",
        "chosen_clock": 0,
        "chosen_hints": False,
        "chosen_spectators": True,
        "unlisted": False,
        "level": "club",
        "host": None,
        "owner": None,
        "absent": {},
        "watchers": 0,
        "nodes": [],
        "barred": [],
        "claim": None,
        "line": {
            "people": [],
            "resting": [],
            "rotation": "turns",
            "second_table": True,
            "tickets": {},
            "winners": [],
            "partnered": [],
        },
        "other": None,
        "paused": False,
        "closed": False,
        "match": None,
        "version": 0,
        "tally": [0, 0],
        "tally_pairs": {},
        "link": 0,
        "news": 0,
        "chat": 0,
        "chat_from": None,
        "lent_by": None,
        **stored,
    }
    seat = {"person": None, "bot": None, "waiting": None, "away": False, "timeouts": 0}
    table["seats"] = [seat | each for each in table["seats"]]
    table["rules"] |= _TO_A_TARGET
    table["claim"] = table["claim"] and {"since": timezone.now(), "agreed": [], **table["claim"]}
    if table["kind"] == "public" and table["owner"]:
        table["lent_by"] = [table["owner"]["id"]]  # nothing says whether it was a friends' table, so it is kept
    table["match"] = table["match"] and _match_from_1(table["match"])
    return table


def _match_from_1(stored: Stored) -> Stored:
    match = {
        "rated": False,
        "practice": False,
        "results": [],
        "deal": None,
        "shuffle": None,
        "packs": None,
        "ready": [],
        "enrolled": {},
        "ending": None,
        "club_version": 1,
        **stored,
    }
    match["rules"] |= _TO_A_TARGET
    if deal := match["deal"]:
        match["deal"] = {"proof": None, "played": [], "by_bot": [], "seen": {}, **deal}
    if shuffle := match["shuffle"]:
        pledges = [pledge and {"secret": None, **pledge} for pledge in shuffle.get("pledges", [None] * 4)]
        match["shuffle"] = {"sealed_at": None, **shuffle, "pledges": pledges}
    return match


def _from_2(stored: Stored) -> Stored:
    """Format 2 listed every match among friends, unless the table was `unlisted`."""
    purpose, owner, match = stored["purpose"], stored["owner"], stored["match"]
    return {name: value for name, value in stored.items() if name not in ("unlisted", "owner")} | {
        "published": "",
        "usual_host": owner,
        "owners": [owner["id"]] if owner else [],
        "newcomers": [],
        "other": stored["other"] and {**stored["other"], "offline": []},
        "purpose": purpose and {"name": purpose["opener"], "key": purpose["key"]},
        "match": match and {**match, "cards_played": _cards_played_in_2(match), "left_over": False},
    }


def _cards_played_in_2(match: Stored) -> Stored:
    """Format 2 did not count them, so each person is given all the cards that their seat has played."""
    in_play = len(match["deal"]["played"]) % 40 if match["deal"] else 0
    cards = 10 * len(match["results"]) + in_play // 4
    return {seat: {str(who): cards} for seat, who in match["enrolled"].items() if cards and isinstance(who, int)}


_STEPS: dict[int, Callable[[Stored], Stored]] = {1: _from_1, 2: _from_2}
