from enum import StrEnum
from typing import Any

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games import rules
from games.codes import new_id
from games.common.text import MAX_NAME_LENGTH, search_keys
from games.rules import HouseRules
from games.rules.values import rules_from

from .players import Player
from .tables import Table

LISTED = Q(ending="won", unlisted=False, hidden=False)
SWEPT = Q(sweeps_0__gt=0) | Q(sweeps_1__gt=0)


class Ending(StrEnum):
    WON = "won"  # played to its end; with no winner, it was drawn
    ABANDONED = "abandoned"
    STOPPED = "stopped"


class Match(models.Model):
    """A match, stored from its start. The deal in play is in its table's state, not in these rows."""

    class Origin(models.TextChoices):
        PLAYED = "played"
        IMPORTED = "imported"
        PRACTICE = "practice"
        DEVICE = "device"  # dealt by the player's own phone, and sent afterwards

    replay_id = models.CharField(max_length=12, unique=True, default=new_id)
    table = models.ForeignKey(Table, models.SET_NULL, null=True, blank=True, related_name="matches")
    kind = models.CharField(max_length=20, blank=True)  # the kind of its table; blank when imported
    origin = models.CharField(max_length=10, choices=Origin, default=Origin.PLAYED)
    source = models.CharField(max_length=10, blank=True)  # of its deals: shuffle, packs or position
    opener = models.CharField(max_length=20, blank=True)  # the name of its table's `TablePurpose`, if it had one
    purpose = models.CharField(max_length=40, blank=True)  # that purpose's key
    visible_from = models.DateTimeField(null=True, blank=True)  # hidden until others have played its deals
    rules = models.JSONField(default=dict)  # the fields of `HouseRules`
    rated = models.BooleanField(default=False)
    unlisted = models.BooleanField(default=True)  # as its policy says, unless its host has made it public
    hidden = models.BooleanField(default=False)  # by a moderator
    started_at = models.DateTimeField(default=timezone.now, db_index=True)
    ended_at = models.DateTimeField(null=True, blank=True)
    ending = models.CharField(max_length=10, blank=True)  # an `Ending`, or blank while it runs
    # Derived from the deals, and stored so that lists are fast.
    score_0 = models.IntegerField(default=0)  # game points or card points, as the rules say
    score_1 = models.IntegerField(default=0)
    games_0 = models.IntegerField(null=True, blank=True)  # game points, if the score is in card points
    games_1 = models.IntegerField(null=True, blank=True)
    winner = models.SmallIntegerField(null=True, blank=True)
    sweeps_0 = models.SmallIntegerField(default=0)
    sweeps_1 = models.SmallIntegerField(default=0)
    with_bots = models.BooleanField(default=False)
    # Only when imported.
    importer = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="imports")
    played_on = models.DateField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(fields=["ended_at", "id", "with_bots", "visible_from"], condition=LISTED, name="match_listed"),
            models.Index(
                fields=["ended_at", "id", "visible_from"], condition=LISTED & Q(with_bots=False), name="match_of_people"
            ),
            models.Index(
                fields=["ended_at", "id", "with_bots", "visible_from"], condition=LISTED & SWEPT, name="match_swept"
            ),
            models.Index(fields=["opener", "purpose"], name="match_purpose"),
        ]

    def __str__(self) -> str:
        return self.replay_id

    @property
    def house_rules(self) -> HouseRules:
        return rules_from(self.rules)

    @property
    def drawn(self) -> bool:
        return self.ending == Ending.WON and self.winner is None


class ParticipantQuerySet(models.QuerySet["Participant"]):
    def update(self, **fields: Any) -> int:
        """Keeps `search_keys` in step, so that a changed or erased name is no longer found."""
        if isinstance(name := fields.get("name"), str):
            fields["search_keys"] = search_keys(name)
        return super().update(**fields)


class Participant(models.Model):
    """Who sat in a seat, from one deal until the seat's next participant."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="participants", db_index=False)
    seat = models.SmallIntegerField()
    from_deal = models.SmallIntegerField(default=1)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="participations")
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)  # blank for a bot, and once anonymous
    bot = models.CharField(max_length=10, blank=True)  # its level
    starter = models.BooleanField(default=False)  # was there when the match started
    left = models.BooleanField(default=False)  # left before the match ended
    # Filled in when the match has been played out, so that one index finds a person's matches in order.
    ended_at = models.DateTimeField(null=True, editable=False)
    with_bots = models.BooleanField(default=False, editable=False)
    with_sweep = models.BooleanField(default=False, editable=False)
    search_keys = models.TextField(default="", editable=False)  # of the name

    objects = ParticipantQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        indexes = [
            models.Index(
                fields=["player", "ended_at", "match", "with_bots", "with_sweep"],
                condition=Q(ended_at__isnull=False),
                name="participant_by_player",
            ),
            models.Index(
                fields=["ended_at", "match", "with_bots", "with_sweep", "search_keys"],
                condition=Q(ended_at__isnull=False),
                name="participant_by_end",
            ),
            models.Index(fields=["match", "seat", "player"], name="participant_by_seat"),
        ]

    def __str__(self) -> str:
        return self.name or self.bot


class Deal(models.Model):
    """A deal that is no longer being played. Cards are written with spaces between them."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="deals", db_index=False)
    number = models.SmallIntegerField()
    dealer = models.SmallIntegerField()
    hands = models.CharField(max_length=119)  # ten cards of seat 0, then of seat 1, and so on
    turned = models.CharField(max_length=2)
    played = models.CharField(max_length=119, blank=True)  # fewer than forty if the match was cut short
    by_bot = models.CharField(max_length=119, blank=True)  # played for an absent person
    proof = models.JSONField(null=True, blank=True)  # {"hashes": [...], "secrets": [...]}

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="one_deal_of_each_number")]

    def __str__(self) -> str:
        return f"deal {self.number}"

    def replay(self) -> rules.Deal:
        cards = self.hands.split()
        hands = [cards[10 * seat : 10 * seat + 10] for seat in rules.SEATS]
        return rules.Deal.from_hands(hands, self.dealer, self.turned).play_all(self.played.split())
