"""Reports, cases and what moderators did. They outlive the players, tables and chat that they are about."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.common.text import MAX_NAME_LENGTH
from games.models import Player
from games.models.players import FOREVER


class Case(models.Model):
    """The reports about one player, from the first until a moderator decides."""

    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="cases")
    name = models.CharField(max_length=MAX_NAME_LENGTH)  # when last reported
    address = models.CharField(max_length=32, blank=True)  # the hashed address of a player who deleted their data
    reporters = models.IntegerField(default=0)
    opened_at = models.DateTimeField(default=timezone.now)
    reported_at = models.DateTimeField("last reported", default=timezone.now)
    closed_at = models.DateTimeField(null=True, blank=True, db_index=True)

    class Meta:
        indexes = [models.Index(fields=["-reporters", "id"], condition=Q(closed_at=None), name="case_open")]

    def __str__(self) -> str:
        return f"Case {self.pk}: {self.name}"


class Report(models.Model):
    """One player's complaint, with a copy of what they could see."""

    class Reason(models.TextChoices):
        ABUSE = "abuse", _("Insults or harassment")
        NAME = "name", _("An offensive nickname")
        CHEATING = "cheating", _("Cheating, or signals to a partner")
        SPOILING = "spoiling", _("Stalling, or losing on purpose")
        SPAM = "spam", _("Spam or adverts")
        OTHER = "other", _("Something else")

    case = models.ForeignKey(Case, models.CASCADE, related_name="reports")
    reporter = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="reports")
    reporter_number = models.BigIntegerField()  # their id, so that they still count once when deleted
    reporter_name = models.CharField(max_length=MAX_NAME_LENGTH)
    name = models.CharField(max_length=MAX_NAME_LENGTH)  # of the reported player
    reason = models.CharField(max_length=10, choices=Reason)
    comment = models.TextField(blank=True)
    table_id = models.CharField(max_length=12, blank=True)
    replay_id = models.CharField(max_length=12, blank=True)
    line_id = models.BigIntegerField(null=True, blank=True)
    names = models.JSONField(default=list)  # of the four seats
    chat = models.JSONField(default=list)  # [{"id", "accused", "name", "text", "at"}]
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"report {self.pk}"


class Decision(models.Model):
    """The log: who did what, when and why. Whatever is in force follows from the rows that are not undone."""

    class Kind(models.TextChoices):
        DISMISS = "dismiss", "Case dismissed"
        WARN = "warn", "Warning"
        MUTE = "mute", "Mute"
        BAN = "ban", "Ban"
        BAN_ADDRESS = "ban_address", "Address ban"
        RESET_NAME = "reset_name", "Nickname reset"
        HIDE_LINE = "hide_line", "Message hidden"
        HIDE_REPLAY = "hide_replay", "Replay hidden"
        HIDE_TOURNAMENT = "hide_tournament", "Tournament hidden"
        REMOVE = "remove", "Removed from a table"
        CLOSE_TABLE = "close_table", "Table closed"
        RETRY_TABLE = "retry_table", "Table tried again"
        RESET_TABLE = "reset_table", "Table reset"
        REVOKE_INVITE = "revoke_invite", "Invite revoked"
        CLEAR_WORDS = "clear_words", "Table's name and pinned line cleared"
        MAKE_OWNER = "make_owner", "Made an owner of a table"
        NOTICE = "notice", "Site notice"
        STOP = "stop", "New matches stopped"
        WARN_LEAVER = "warn_leaver", "Leaver warned"
        BAR_LEAVER = "bar_leaver", "Leaver kept out"

    kind = models.CharField(max_length=16, choices=Kind)
    reason = models.TextField()
    moderator = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    moderator_name = models.CharField(max_length=150, blank=True)  # blank when the site itself decided
    created_at = models.DateTimeField("when", default=timezone.now, db_index=True)
    case = models.ForeignKey(Case, models.SET_NULL, null=True, related_name="decisions")
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="decisions")
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)  # the player's, at the time
    target = models.CharField(max_length=32, blank=True, db_index=True)  # a message, replay, table or hashed address
    details = models.JSONField(default=dict)
    until = models.DateTimeField(null=True)
    undone_at = models.DateTimeField(null=True)
    undone_by = models.CharField(max_length=150, blank=True)
    undo_reason = models.TextField(blank=True)

    class Meta:
        ordering = ["-id"]
        indexes = [models.Index(fields=["kind", "-id"], name="decision_kind")]

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.name}" if self.name else self.get_kind_display()

    @property
    def status(self) -> str:
        if self.undone_at or self.until is None:
            return "Undone" if self.undone_at else ""
        if self.until >= FOREVER:
            return "For good"
        return f"Until {timezone.localtime(self.until):%Y-%m-%d %H:%M}" if self.until > timezone.now() else "Over"


class Walkout(models.Model):
    """A match with strangers that a player abandoned."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="walkouts")
    replay_id = models.CharField(max_length=12)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"walkout from {self.replay_id}"
