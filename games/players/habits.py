"""A player's preferences, and their last choices, which are the defaults for their next table."""

from collections.abc import Mapping
from dataclasses import asdict

from django.db import transaction
from django.utils.translation import get_language

from games.bots import Level
from games.models import Habits, Player
from games.rules import CLASSIC, PRESETS, HouseRules
from games.rules.values import rules_from

# As in templates/parts/preferences.html and static/js/lib/prefs.js.
PREFERENCES = {
    "playMode": {"tap", "select"},
    "autoLast": {"on", "off"},
    "points": {"on", "off"},
    "count": {"off", "on"},
    "sound": {"on", "vibrate", "off"},
    "theme": {"auto", "light", "dark"},
    "deck": {"two", "four"},
    "letters": {"auto", "rdv", "kqj"},
    "pace": {"normal", "slow", "fast"},
    "dealer": {"site", "device"},
}


def usual_rules(player: Player) -> HouseRules:
    """The player's last house rules, or else the usual ones for their region."""
    chosen = _habits(player.pk).rules
    return rules_from(chosen) if chosen else regional_rules()


def regional_rules() -> HouseRules:
    return PRESETS["brazil"] if get_language() == "pt-br" else CLASSIC


def usual_level(player: Player) -> Level | None:
    chosen = _habits(player.pk).level
    return Level(chosen) if chosen else None


def language_of(player_id: int) -> str:
    return _habits(player_id).language


def preferences_of(player_id: int) -> dict[str, str]:
    return dict(_habits(player_id).preferences)


@transaction.atomic
def remember_preferences(player_id: int, changes: Mapping[str, object]) -> None:
    """Unknown names and values are left out: a page from another release may send them."""
    known = {name: value for name, value in changes.items() if value in PREFERENCES.get(name, ())}
    if known and Player.objects.select_for_update(no_key=True).filter(pk=player_id).first():
        _remember(player_id, "preferences", preferences_of(player_id) | known)


def remember_rules(player_id: int, rules: HouseRules) -> None:
    _remember(player_id, "rules", asdict(rules))


def remember_level(player_id: int, level: Level) -> None:
    _remember(player_id, "level", str(level))


def remember_language(player_id: int) -> None:
    _remember(player_id, "language", get_language())


def _habits(player_id: int) -> Habits:
    return Habits.objects.filter(player_id=player_id).first() or Habits()


def _remember(player_id: int, name: str, value: object) -> None:
    if getattr(_habits(player_id), name) != value and Player.objects.filter(pk=player_id).exists():
        Habits.objects.update_or_create(player_id=player_id, defaults={name: value})
