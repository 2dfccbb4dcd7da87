"""Tournaments, who runs and plays them, and their online tables."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.codes import new_id, new_secret
from games.models import Player, Table


class Series(models.Model):
    """The editions of one tournament, and the founder's link, which opens the desk of them all."""

    code = models.CharField(max_length=16, unique=True, default=new_secret)
    link_kept = models.BooleanField(default=False)  # the founder says so, and is no longer reminded

    def __str__(self) -> str:
        return f"series {self.pk}"


class Tournament(models.Model):
    """`state` has its regulation, entries, draws and results. Only `lobby.tournaments.store` writes it."""

    id = models.CharField(primary_key=True, max_length=12, default=new_id)
    series = models.ForeignKey(Series, models.SET_NULL, null=True, related_name="editions")
    edition = models.IntegerField(default=1)  # its number in the series
    # These three follow from the state, for lists and jobs.
    name = models.CharField(max_length=80)
    winners = models.JSONField(default=list)  # the names of the pairs in first place, once it is over
    next_start = models.DateTimeField(null=True, db_index=True)  # of an encounter that is still to be played
    state = models.TextField(editable=False)
    revision = models.IntegerField(default=0)  # of the state
    version = models.IntegerField(default=0)  # grows with whatever its pages show
    code = models.CharField(max_length=16, unique=True, default=new_secret)  # of the organiser's link
    # Never shown: duplicate deals and the tables' QR codes follow from it.
    secret = models.CharField(max_length=32, editable=False)
    hidden = models.BooleanField(default=False)  # by a moderator
    created_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.name


class Organiser(models.Model):
    """Someone who has the desk."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="organisers", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="desks")
    founder = models.BooleanField(default=False)
    upload = models.BinaryField(default=b"")  # a sheet that they have been shown, and have yet to save

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "player"], name="one_organiser")]

    def __str__(self) -> str:
        return f"player {self.player_id} at the desk of {self.tournament_id}"


class TournamentChange(models.Model):
    """An entry in a tournament's log."""

    class By(models.TextChoices):
        DESK = "desk"
        PAIRS = "pairs"
        TABLES = "tables"
        SITE = "site"

    class Event(models.TextChoices):
        """What the desk did outside the state."""

        DESK_LINK = "desk_link"
        PERSONAL_LINK = "personal_link"
        ENTRY_LINK = "entry_link"
        NEW_TABLE = "new_table"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="changes", db_index=False)
    revision = models.IntegerField()  # the revision that this change made
    at = models.DateTimeField(default=timezone.now)
    by = models.CharField(max_length=10, choices=By)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="tournament_changes")
    edits = models.JSONField(default=list)  # of `engine.changes.Edit`
    event = models.CharField(max_length=16, choices=Event, blank=True)
    undone = models.BooleanField(default=False)

    class Meta:
        ordering = ["-id"]
        indexes = [models.Index(fields=["tournament", "revision"], name="tournament_change")]

    def __str__(self) -> str:
        return f"change {self.revision} of {self.tournament_id}"


class SignUp(models.Model):
    """A pair, or someone alone, asking to enter."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="sign_ups")
    player = models.ForeignKey(Player, models.CASCADE, related_name="sign_ups")
    first = models.CharField(max_length=60)
    second = models.CharField(max_length=60, blank=True)
    name = models.CharField(max_length=60, blank=True)
    person = models.IntegerField(null=True)  # the first player's number in the state, once accepted
    declined = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return " & ".join(filter(None, (self.first, self.second)))


class Entrant(models.Model):
    """The personal link of one of an entry's people, and who has taken it up."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants", db_index=False)
    person = models.IntegerField()
    code = models.CharField(max_length=16, unique=True, default=new_secret)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="entrants")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "person"], name="one_link_each"),
            models.UniqueConstraint(fields=["tournament", "player"], name="one_entrant_each"),
        ]

    def __str__(self) -> str:
        return f"person {self.person} of {self.tournament_id}"


class EntryLink(models.Model):
    """A pair's own link, with which it reports and confirms its results."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entry_links", db_index=False)
    entry = models.IntegerField()
    code = models.CharField(max_length=16, unique=True, default=new_secret)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "entry"], name="one_link_each_entry")]

    def __str__(self) -> str:
        return f"entry {self.entry} of {self.tournament_id}"


class Follower(models.Model):
    """A player who has opened a pair's link. In a tournament they follow one pair: the last that they opened."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="followers", db_index=False)
    entry = models.IntegerField()
    player = models.ForeignKey(Player, models.CASCADE, related_name="followed_entries")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "player"], name="one_entry_followed")]

    def __str__(self) -> str:
        return f"player {self.player_id} with entry {self.entry} of {self.tournament_id}"


class ReportedResult(models.Model):
    """The result that one of an encounter's pairs has reported."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="reported_results", db_index=False)
    key = models.CharField(max_length=40)
    entry = models.IntegerField()
    by_link = models.BooleanField(default=False)  # or else from the table's QR code, by someone who says who they are
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="reported_results")
    result = models.JSONField()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["tournament", "key", "entry"], name="one_report_each_entry")]

    def __str__(self) -> str:
        return f"entry {self.entry} on {self.key}"


class OnlineEncounter(models.Model):
    """An encounter at an online table. It copies what the table needs, so that running it never reads the state."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        PLAYING = "playing"
        STOPPING = "stopping"  # the encounter no longer wants a table
        CANCELLED = "cancelled"
        PLAYED = "played"
        COLLECTED = "collected"

    LIVE = (Status.WAITING, Status.PLAYING)
    GIVEN_UP = (Status.STOPPING, Status.CANCELLED)

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="online_encounters", db_index=False)
    key = models.CharField(max_length=40)  # the encounter's `result_key`
    entries = models.JSONField(default=list)  # the pair in seats 0 and 2, and then the other
    lot = models.CharField(max_length=16)  # the round's `lot`
    duplicate = models.BooleanField(default=False)  # it plays the round's deals
    regulation = models.JSONField()  # with the round's added time in its grace
    seats = models.JSONField()  # a person's number, or a bot's level
    paused = models.BooleanField(default=False)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    table = models.OneToOneField(Table, models.SET_NULL, null=True, related_name="online_encounter")
    since = models.DateTimeField(default=timezone.now)  # what the grace counts from
    came = models.JSONField(default=list)  # the seats whose people have been there
    result = models.JSONField(null=True)  # none if a moderator closed the table
    taken = models.JSONField(default=list)  # the first pair's card points in each deal
    pars = models.JSONField(default=list)  # in duplicate, what `club` takes there, if no other table played the deals
    due_at = models.DateTimeField(null=True, default=timezone.now)  # supervised every second from then on

    class Meta:
        ordering = ["id"]
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="sitting_due"),
            models.Index(fields=["status", "tournament"], name="sitting_status"),
            models.Index(fields=["tournament", "lot"], name="sitting_round"),
        ]

    def __str__(self) -> str:
        return f"online {self.key} of {self.tournament_id}"

    @property
    def meeting(self) -> tuple[int, int]:
        first, second = self.entries
        return first, second
