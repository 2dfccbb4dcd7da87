"""The guided deal: one scripted deal run through the real rules, and what the teacher says along the way."""

from dataclasses import asdict, replace
from functools import partial
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from msgspec import to_builtins

from games.bots import Level
from games.players.habits import regional_rules
from games.rules import CLASSIC, SEATS, Deal, Match
from games.tables.projection import deal_view, score_view
from games.tables.state import Phase

LEARNER = 0
_HANDS = (
    "AH JS 3S 7D 6D 4D JC 6C 4C 3C",
    "7H QH 6H 2H KS QS AD KD 3D QC",
    "KH 4H AS 7S 6S 5S JD 2D AC 7C",
    "JH 5H 3H 4S 2S QD 5D KC 5C 2C",
)
_TRICKS = (
    "AH 2H KH 3H",
    "3S KS 7S 2S",
    "AS 4S JS QS",
    "2D QD 4D AD",
    "7H 4H JH 3C",
    "7D 3D JD 5D",
    "4C QC AC 2C",
    "7C 5C JC 6H",
    "6S KC 6D KD",
    "5H 6C QH 5S",
)
_START = Deal.from_hands([hand.split() for hand in _HANDS], dealer=3, turned="2C")
_CARDS = " ".join(_TRICKS).split()


class Lesson(NamedTuple):
    """Something to say once `played` cards are down. If it `asks`, it ends when the learner plays the next one."""

    played: int
    title: str
    text: str
    asks: bool = False
    shows: str = ""  # cards to picture under the text


def _lessons() -> list[Lesson]:
    say, ask = Lesson, partial(Lesson, asks=True)
    return [
        say(0, _("Trumps"), _("The dealer turned up a club, so clubs are trumps. A star marks yours.")),
        say(0, _("The ranks"), _("From the top, and then 6 down to 2:"), shows="AH 7H KH JH QH"),
        say(0, _("The points"), _("Ace 11, seven 10, king 4, jack 3, queen 2. The rest are worth nothing.")),
        ask(0, _("You lead"), _("An ace is safest early, while everyone still has its suit. Play the ace of hearts.")),
        say(4, _("Your first trick"), _("The highest heart takes it. Your partner added a king: 15 points.")),
        ask(4, _("The winner leads"), _("You have no other ace. Lead a card that risks nothing: the 3 of spades.")),
        say(8, _("The seven beats the king"), _("The seven, called manilha or bisca, is second only to the ace.")),
        ask(10, _("Follow suit"), _("You have a spade, so play it: the jack of spades. Failing to is a renúncia.")),
        say(12, _("Partners share their points"), _("Your partner’s trick is yours too. Together you have 45.")),
        ask(14, _("Guard your seven"), _("The ace is still out, and could take it. Play the 4 of diamonds instead.")),
        say(16, _("There was the ace"), _("You saved ten points, and your seven is now the highest diamond.")),
        ask(19, _("Trump it"), _("You have no hearts, so you may play anything. Take the trick with the 3 of clubs.")),
        say(20, _("Any trump wins"), _("Even a small trump beats every card of another suit.")),
        ask(20, _("Now cash the seven"), _("Its ace has gone. Lead the 7 of diamonds.")),
        say(24, _("Past 60"), _("With 71 points the deal is yours. Reach 91 and it counts double.")),
        ask(24, _("Look for your partner"), _("The best trumps are still out. Lead the 4 of clubs and see.")),
        ask(30, _("Load your partner’s trick"), _("Nothing can beat that seven now. Add points: the jack of clubs.")),
        ask(34, _("Give them nothing"), _("You cannot beat the king of trumps. Throw the 6 of diamonds: no points.")),
        ask(37, _("The last trick"), _("You kept the last trump. Play the 6 of clubs.")),
        say(40, _("Count the points"), _("61 or more score 1 game point, 91 or more 2, and all 120 score 4.")),
        say(40, _("Well played!"), _("The first pair to 4 game points wins the match. You are ready for a real one.")),
    ]


def _snapshot(deal: Deal | None) -> dict[str, Any]:
    """A position in the shape that the board draws; None is the table before the deal."""
    match = Match(CLASSIC).add(deal) if deal and deal.is_over else Match(CLASSIC)
    view = deal.view(LEARNER) if deal else None
    learner = {"player": {"id": 0, "name": _("You")}, "bot": None}
    return {
        "seats": [learner if seat == LEARNER else {"player": None, "bot": Level.CLUB} for seat in SEATS],
        "you": {"seat": LEARNER, "hand": view.hand if view else (), "legal": view.legal if view else ()},
        "match": {
            "id": "tutorial",
            "rules": asdict(replace(CLASSIC, direction=regional_rules().direction)),
            "version": len(deal.played) + 1 if deal else 0,
            "phase": Phase.SHUFFLING if deal is None else Phase.BETWEEN if deal.is_over else Phase.PLAYING,
            **score_view(match.score, CLASSIC),
            "results": [asdict(result) for result in match.results],
            "winner": None,
            "ending": None,
            "shuffle": {"number": 1, "dealer": _START.dealer},
            "deal": deal and to_builtins(deal_view(deal, 1)),
        },
    }


def script() -> dict[str, Any]:
    """Every position in order, and the lessons, each with the position that it belongs to."""
    deals = [None, *(_START.play_all(_CARDS[:count]) for count in range(len(_CARDS) + 1))]
    welcome = {
        "position": 0,
        "title": _("Welcome to the table"),
        "text": _("You and the player opposite are partners. Take more than half of the 120 points to win."),
        "card": None,
        "shows": [],
    }
    lessons = [
        {
            "position": played + 1,
            "title": title,
            "text": text,
            "card": _CARDS[played] if asks else None,
            "shows": shows.split(),
        }
        for played, title, text, asks, shows in _lessons()
    ]
    return {"positions": [_snapshot(deal) for deal in deals], "lessons": [welcome, *lessons]}
