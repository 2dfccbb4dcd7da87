"""What a friends' table keeps from one evening to the next: its noticeboard, its members and its seasons."""

from django.db import models
from django.utils import timezone

from games.codes import new_secret
from games.common.text import MAX_NAME_LENGTH
from games.models import Match, Player, Table
from games.players import limits


class Noticeboard(models.Model):
    """A table's name, its pinned line and when it meets. Each may be empty."""

    table = models.OneToOneField(Table, models.CASCADE, related_name="noticeboard")
    name = models.CharField(max_length=limits.TABLE_NAME_LENGTH, blank=True)
    pinned = models.CharField(max_length=limits.PINNED_LENGTH, blank=True)
    author = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="noticeboards")  # of the words
    # By the clocks of `zone`, so that nine on Fridays is still nine when they change.
    day = models.DateField(null=True)
    time = models.TimeField(null=True)
    zone = models.CharField(max_length=64, blank=True)
    weekly = models.BooleanField(default=False)
    reminded_of = models.DateTimeField(null=True)  # the latest evening that its members were reminded of
    edition = models.IntegerField(default=0)  # grows with each change, for calendars
    changed_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name or f"noticeboard of {self.table_id}"


class Member(models.Model):
    """One person of a family's table. The row stays for as long as the table, since results point at it."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="members")
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)  # blank once they have deleted their data
    owner = models.BooleanField(default=False)
    known = models.BooleanField(default=False)  # the family has met them, so they may vouch for others
    removed = models.BooleanField(default=False)  # they left or were removed, and only their results remain
    # The row that this one is part of, because the two are one person. Only its results and players then matter.
    joined_to = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    code = models.CharField(max_length=16, unique=True, default=new_secret)  # of their personal link
    has_link = models.BooleanField(default=False)  # they have copied, shared or used that link
    coming_to = models.DateTimeField(null=True)  # the evening that they last said they would come to
    seen_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name or f"member {self.pk}"


class MemberPlayer(models.Model):
    """A way in for a member: a guest's browser, or an account."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="+", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="member_players")
    member = models.ForeignKey(Member, models.CASCADE, related_name="players")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "player"], name="one_member_each")]

    def __str__(self) -> str:
        return f"player {self.player_id} is member {self.member_id}"


class MemberRequest(models.Model):
    """Something that waits for the members' yes: a player says they are `member`, or else `member` wants to own."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="requests")
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="member_requests")
    agreed = models.JSONField(default=list)  # members' ids
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"request about member {self.member_id}"


class Call(models.Model):
    """The latest time that a member called the others to the table."""

    table = models.OneToOneField(Table, models.CASCADE, related_name="call")
    caller = models.ForeignKey(Member, models.CASCADE, related_name="+")
    at = models.DateTimeField()
    sent = models.BooleanField(db_index=True)  # false while it waits for `at`
    answers = models.JSONField(default=dict)  # by member's id: whether they are coming

    def __str__(self) -> str:
        return f"call to {self.table_id}"


class Season(models.Model):
    """A season that has been closed. The one being played has the next number, and no row."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seasons", db_index=False)
    number = models.IntegerField()
    closed_at = models.DateTimeField(default=timezone.now)
    winners = models.JSONField(default=list)  # lists of members' ids: one for a person, two for a partnership

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_season_of_each_number")]

    def __str__(self) -> str:
        return f"season {self.number} at {self.table_id}"


class SeasonResult(models.Model):
    """A finished match in a family's season, with all that the standings need of it. Its id gives its order."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="season_results", db_index=False)
    season = models.IntegerField()  # a season's number
    match = models.OneToOneField(Match, models.SET_NULL, null=True, related_name="+")
    real_cards = models.BooleanField(default=False)
    key = models.CharField(max_length=44, blank=True)  # what a score pad calls it, so that it counts once
    counted = models.BooleanField(default=True)  # until an owner strikes it out
    played_at = models.DateTimeField(default=timezone.now)  # only shown, since the clock may have been wrong
    seats = models.JSONField()  # for each, the id of the member whom it counts for, or null
    walked_out = models.JSONField(null=True)  # the ids of any others who share the loss
    winner = models.SmallIntegerField(null=True)  # the pair, or null for a draw
    score_0 = models.IntegerField()  # game points or card points, as the rules said
    score_1 = models.IntegerField()
    games_0 = models.IntegerField()  # always game points
    games_1 = models.IntegerField()
    sweeps_0 = models.SmallIntegerField(default=0)
    sweeps_1 = models.SmallIntegerField(default=0)

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["table", "season"], name="result_by_season")]

    def __str__(self) -> str:
        return f"result {self.pk} at {self.table_id}"
