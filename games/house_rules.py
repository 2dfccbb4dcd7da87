"""House rules as the site stores them, asks for them and says them. `games.rules.house` describes each one."""

import json
from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

from django.utils.translation import gettext, ngettext, pgettext_lazy
from msgspec import convert

from games.rules import CLASSIC, PRESETS, HouseRules
from games.rules.house import RULES, Wording
from games.rules.marks import Plural

_PRESET_NAMES = {
    "classic": pgettext_lazy("house rules", "Classic"),
    "bandeira": pgettext_lazy("house rules", "Bandeira"),
    "brazil": pgettext_lazy("house rules", "Brazil"),
}
_LENGTH_FIRST = sorted(RULES, key=lambda rule: not isinstance(rule.values, range))


def rules_from(values: Mapping[str, Any], base: HouseRules = CLASSIC) -> HouseRules:
    """A rule that is left out stays as in `base`. Raises `msgspec.ValidationError`."""
    return convert({**asdict(base), **values}, HouseRules)


def preset_of(rules: HouseRules) -> str | None:
    """However long the match."""
    return replace(rules, target=CLASSIC.target).preset


def rules_label(rules: HouseRules) -> str:
    name = _PRESET_NAMES.get(preset_of(rules) or "") or gettext("House rules")
    return gettext("%(rules)s, first to %(target)s") % {"rules": name, "target": rules.target}


def rules_in_full(rules: HouseRules) -> list[str]:
    return [_sentence(rule.in_lists, getattr(rules, rule.name)) for rule in _LENGTH_FIRST if rule.in_lists]


def form_fields() -> dict[str, Any]:
    """What templates/parts/house_rules.html shows."""
    return {
        "presets": [
            {"name": name, "label": _PRESET_NAMES[name], "rules": json.dumps(asdict(rules))}
            for name, rules in PRESETS.items()
        ],
        "rules": [
            {
                "name": rule.name,
                "question": gettext(rule.question),
                "is_number": isinstance(rule.values, range),
                "choices": [(str(value), _sentence(rule.at_the_table, value)) for value in rule.values],
            }
            for rule in _LENGTH_FIRST
        ],
    }


def _sentence(wording: Wording, value: Any) -> str:
    if isinstance(wording, Plural):
        return ngettext(wording.one, wording.many, value) % {"count": value}
    return gettext(wording[value])
