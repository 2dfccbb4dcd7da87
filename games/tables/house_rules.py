"""House rules in words, for lists and forms. `games.rules.house` describes each one."""

import json
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext, ngettext, pgettext_lazy

from games.rules import CLASSIC, PRESETS, Count, HouseRules
from games.rules.house import RULES, Wording
from games.rules.marks import Plural

_PRESET_NAMES = {
    "classic": pgettext_lazy("house rules", "Classic"),
    "bandeira": pgettext_lazy("house rules", "Bandeira"),
    "brazil": pgettext_lazy("house rules", "Brazil"),
}
_LENGTHS = {"target": CLASSIC, **{count.value: HouseRules(deals=1, count=count) for count in Count}}
_LENGTH_FIRST = sorted(RULES, key=lambda rule: (rule.with_deals is None, not rule.unset))


def preset_of(rules: HouseRules) -> str | None:
    """However long the match."""
    return replace(rules, target=CLASSIC.target, deals=None, count=CLASSIC.count).preset


def rules_label(rules: HouseRules) -> str:
    name = _PRESET_NAMES.get(preset_of(rules) or "") or gettext("House rules")
    if rules.deals is None:
        return gettext("%(rules)s, first to %(target)s") % {"rules": name, "target": rules.target}
    if rules.counts_card_points:
        text = ngettext("%(count)s deal, by card points", "%(count)s deals, by card points", rules.deals)
    else:
        text = ngettext("%(rules)s, %(count)s deal", "%(rules)s, %(count)s deals", rules.deals)
    return text % {"rules": name, "count": rules.deals}


def rules_in_full(rules: HouseRules) -> list[str]:
    in_force = [rule for rule in _LENGTH_FIRST if rule.holds_in(rules)]
    return [_sentence(rule.in_lists, getattr(rules, rule.name)) for rule in in_force if rule.in_lists]


def _without_length(rules: HouseRules) -> dict[str, Any]:
    """Choosing a preset leaves the match as long as it was."""
    return {rule.name: getattr(rules, rule.name) for rule in RULES if rule.with_deals is None}


def form_fields() -> dict[str, Any]:
    """What templates/parts/house_rules.html shows."""
    return {
        "presets": [
            {"name": name, "label": _PRESET_NAMES[name], "rules": json.dumps(_without_length(rules))}
            for name, rules in PRESETS.items()
        ],
        "rules": [
            {
                "name": rule.name,
                "question": gettext(rule.question),
                "is_number": isinstance(rule.values, range),
                "unset": rule.unset and gettext(rule.unset),
                "holds": " ".join(length for length, rules in _LENGTHS.items() if rule.holds_in(rules)),
                "choices": [(str(value), _sentence(rule.at_the_table, value)) for value in rule.values],
            }
            for rule in _LENGTH_FIRST
        ],
    }


def _sentence(wording: Wording, value: Any) -> str:
    if isinstance(wording, Plural):
        return ngettext(wording.one, wording.many, value) % {"count": value}
    return gettext(wording[value])
