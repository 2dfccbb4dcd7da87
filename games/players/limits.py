"""How much of everything one player or address may use. docs/reference/moderation.md has the same table."""

import time
from datetime import timedelta
from enum import Enum, unique
from ipaddress import IPv6Address, ip_address, ip_network

from django.db import connection
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from games.common.refusals import RefusedError
from games.models import Usage

SOCKET_MESSAGE_BYTES = 2048
SOCKET_FRAME_BYTES = 16384  # the server hangs up on a larger one without reading it
SOCKET_BURST = 120
SOCKET_MESSAGES_A_SECOND = 30
SOCKET_UNREAD_BYTES = 256 * 1024  # waiting for a client that has stopped reading
SOCKETS_PER_PLAYER = 10
ANONYMOUS_SOCKETS_PER_ADDRESS = 600  # a tournament's hall, following it with a tab or two each
NEW_SOCKETS_PER_PLAYER = (60, 2)  # at once, and then each second
NEW_SOCKETS_PER_ADDRESS = (1000, 30)
REQUEST_BYTES = 1024 * 1024
CHAT_LENGTH = 200
REPORT_LENGTH = 500
TABLE_NAME_LENGTH = 40
PINNED_LENGTH = 140
REVIEWS_AT_ONCE = 5
OWN_PUZZLES_WAITING = 50
DEVICES = 10  # that get one player's alerts

MINUTE, HOUR = timedelta(minutes=1), timedelta(hours=1)


@unique
class Limit(Enum):
    """A count in a period, for each player or each address."""

    CHAT = ("chat", 20, MINUTE)
    HINTS = ("hints", 60, MINUTE)
    RENAMES = ("renames", 30, HOUR)
    TABLES = ("tables", 120, HOUR)
    TABLE_EDITS = ("table-edits", 120, HOUR)
    GUESTS = ("guests", 600, HOUR)
    CODE_GUESSES = ("guesses", 200, 10 * MINUTE)
    SIGN_UPS = ("sign-ups", 100, HOUR)
    SIGN_INS = ("sign-ins", 200, 10 * MINUTE)
    REPORTS = ("reports", 20, HOUR)
    REPORTS_FROM_ADDRESS = ("reports-from", 200, HOUR)
    IMPORTS = ("imports", 30, HOUR)
    UPLOADS = ("uploads", 60, HOUR)
    REVIEWS = ("reviews", 20, HOUR)
    REVIEW_MOVES = ("review-moves", 60, MINUTE)
    ANSWERS = ("answers", 60, MINUTE)
    RESETS = ("resets", 5, HOUR)
    DOWNLOADS = ("downloads", 10, HOUR)
    AVOIDS = ("avoids", 120, HOUR)
    ALERTS = ("alerts", 120, HOUR)
    TOURNAMENTS = ("tournaments", 20, HOUR)
    DESK_CHANGES = ("desk", 2000, HOUR)
    LARGE_DESK_CHANGES = ("desk-large", 60, HOUR)
    SHEETS = ("sheets", 120, HOUR)
    TOURNAMENT_FORMS = ("tournament-forms", 3000, HOUR)

    def __init__(self, label: str, count: int, period: timedelta) -> None:
        self.label, self.count, self.period = label, count, period


class Allowance:
    """A burst that refills steadily. It lives in one process, for what must be refused without asking the database."""

    def __init__(self, burst: int, a_second: int) -> None:
        self._burst, self._a_second = burst, a_second
        self._left, self._counted_at = float(burst), time.monotonic()

    def take(self, amount: int = 1) -> bool:
        now = time.monotonic()
        self._left, self._counted_at = min(self._left + (now - self._counted_at) * self._a_second, self._burst), now
        if self._left < amount:
            return False
        self._left -= amount
        return True


_SPEND = """
    INSERT INTO games_usage (key, spent, resets_at) VALUES (%(key)s, 1, %(resets_at)s)
    ON CONFLICT (key) DO UPDATE SET
        spent = CASE WHEN games_usage.resets_at <= %(now)s THEN 1 ELSE games_usage.spent + 1 END,
        resets_at = CASE WHEN games_usage.resets_at <= %(now)s THEN %(resets_at)s ELSE games_usage.resets_at END
    RETURNING spent
"""


def too_fast() -> RefusedError:
    return RefusedError("too_fast", _("That is too many for now. Please wait a little and try again."), status=429)


def spend(limit: Limit, who: str | int) -> None:
    """Count one use by a player's id or an address's key, and refuse it when over the limit."""
    now, adapt = timezone.now(), connection.ops.adapt_datetimefield_value
    with connection.cursor() as cursor:
        cursor.execute(
            _SPEND, {"key": f"{limit.label}:{who}", "now": adapt(now), "resets_at": adapt(now + limit.period)}
        )
        spent = cursor.fetchall()[0][0]
    if spent > limit.count:
        raise too_fast()


def require_left(limit: Limit, who: str | int) -> None:
    """Refuse if the limit is used up, without spending any of it."""
    if Usage.objects.filter(key=f"{limit.label}:{who}", resets_at__gt=timezone.now(), spent__gte=limit.count).exists():
        raise too_fast()


def address_key(address: str) -> str:
    """A keyed hash, the only form in which an address is stored. An IPv6 home counts as one address."""
    try:
        parsed = ip_address(address)
    except ValueError:
        parsed = None
    if isinstance(parsed, IPv6Address):
        address = str(parsed.ipv4_mapped or ip_network((int(parsed), 64), strict=False))
    return salted_hmac("sueca.address", address, algorithm="sha256").hexdigest()[:32]
