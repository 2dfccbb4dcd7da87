"""A kind of table that the site does not have, made as a folder under `lobby/` would make it."""

from dataclasses import replace

from games.rules import PACK, HouseRules
from games.tables import hooks, policy
from games.tables.opening import among_bots, open_table
from games.tables.policy import Company, Policy, Right, WhenEmpty
from games.tables.sources import GivenPacks, Pack
from games.tables.state import Person, Purpose

LESSON = Policy(kind="lesson", company=Company.BOTS, rights=frozenset({Right.PAUSE}), when_empty=WhenEmpty.NOTHING)
# Each seat gets a whole suit, so the dealer sweeps; then a pack that a secret proves.
PACKS = (Pack(" ".join(PACK)), Pack.from_secret("5" * 64))


class Teacher(hooks.TablePurpose):
    name = "teacher"

    def __init__(self):
        self.heard = []

    def match_ended(self, match):
        self.heard.append((match.purpose, match.ending, match.deals.count()))

    def may_see_early(self, match, player):
        return match.participants.filter(player=player).exists()


def install():
    """What a line or two in `sueca_site.wiring` would do."""
    teacher = Teacher()
    policy.install(LESSON)
    hooks.install(replace(hooks.lobby, purposes=[*hooks.lobby.purposes, teacher]))
    return teacher


def open_lesson(pupil, secret_until=None):
    deals, purpose = GivenPacks(PACKS, 3, secret_until), Purpose(Teacher.name, "trumps")
    return open_table(LESSON, among_bots(Person.of(pupil)), HouseRules(target=10), deals=deals, purpose=purpose)
