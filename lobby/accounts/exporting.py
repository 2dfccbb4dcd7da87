"""All that the site keeps about a player, for them to download. It names nobody who reported them."""

from typing import Any

from django.contrib.auth.models import User
from django.db.models import F

from games.models import Habits, Match, Player
from lobby.matchmaking.ratings import points
from lobby.models import Decision, Rating, Standby
from lobby.tables import own_data as families
from lobby.tournaments import own_data as tournaments

_OF_A_MATCH = (
    "replay_id",
    "kind",
    "origin",
    "rated",
    "started_at",
    "ended_at",
    "ending",
    "score_0",
    "score_1",
    "winner",
)
_OF_A_PAR = ("dealt_at", "bots", "club_version", "points", "par", "outcome", "for_form")


def data_of(player: Player) -> dict[str, Any]:
    rating = Rating.objects.filter(player=player).values("mu", "sigma", "matches", "wins").first()
    match_fields = {f"match_{name}": F(f"match__{name}") for name in _OF_A_MATCH}
    sections = {
        "matches": player.participations.values("seat", "from_deal", "name", "starter", "left", **match_fields),
        "imported_matches": Match.objects.filter(importer=player).values("replay_id", "played_on"),
        "tables": player.memberships.values("table_id", "involved"),
        "habits": Habits.objects.filter(player=player).values("rules", "level", "language", "preferences"),
        "noticeboards_written": player.noticeboards.values("table_id", "name", "pinned"),
        "asked_to_be_a_member": player.member_requests.values("created_at", table_id=F("member__table")),
        "chat": player.chat_lines.order_by("id").values("table_id", "name", "phrase", "text", "hidden", "created_at"),
        "rating_changes": player.rating_changes.order_by("created_at").values(
            "won", "before", "after", "created_at", replay_id=F("match__replay_id")
        ),
        "deals_against_par": player.pars.filter(ended=True)
        .order_by("dealt_at", "id")
        .values(*_OF_A_PAR, deal=F("number"), replay_id=F("match__replay_id")),
        "deals_of_the_day": player.attempts.order_by("id").values(
            "day", "practice", "started_at", "ended_at", "points", "result", replay_id=F("match__replay_id")
        ),
        "weeks": player.weeks.order_by("monday").values("monday", "days", "result"),
        "puzzle_answers": player.puzzle_answers.order_by("id").values("puzzle", "card", "solved", "answered_at"),
        "own_puzzles": player.own_puzzles.order_by("id").values(
            "puzzle", "index", "due_at", deal_number=F("deal__number"), replay_id=F("deal__match__replay_id")
        ),
        "avoided": player.avoidances.values("how", name=F("other__name")),
        "reports_made": player.reports.values("name", "reason", "comment", "created_at"),
        "decisions_about_you": player.decisions.exclude(kind=Decision.Kind.DISMISS).values(
            "kind", "reason", "created_at", "until", "undone_at"
        ),
        "devices": player.devices.values("service", "language", "zone", "seen_at"),
        "alerts_turned_off": player.silences.values("switch", "subject"),
        "notifications": player.notifications.order_by("id").values("kind", "details", "created_at"),
        "wants_to_hear_of_players": Standby.objects.filter(player=player).values("since"),
        "matches_left": player.walkouts.values("replay_id", "created_at"),
    }
    return {
        "player": {
            "id": player.pk,
            "name": player.name,
            "created_at": player.created_at,
            "seen_at": player.seen_at,
            "muted_until": player.muted_until,
            "mute_reason": player.mute_reason,
            "banned_until": player.banned_until,
            "ban_reason": player.ban_reason,
        },
        "account": User.objects.filter(player=player).values("username", "email", "date_joined", "last_login").first(),
        "rating": rating and {"points": points(rating["mu"]), **rating},
        "family_tables": families.data_of(player),
        "tournaments": tournaments.data_of(player),
        **{name: list(rows) for name, rows in sections.items()},
    }
