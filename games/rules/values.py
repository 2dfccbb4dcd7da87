"""House rules as plain values, which is how they are stored and sent."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

from msgspec import convert

from .house import CLASSIC, RULES, HouseRules


def rules_from(values: Mapping[str, Any], base: HouseRules = CLASSIC) -> HouseRules:
    """A rule that is left out stays as in `base`. Raises `msgspec.ValidationError`."""
    return convert({**asdict(base), **values}, HouseRules)


def changed_rules(rules: HouseRules, changes: Mapping[str, Any]) -> HouseRules:
    """Setting a target, and leaving `deals` as it was, gives a match to that target."""
    changed = rules_from(changes, rules)
    sets_target = "target" in changes and ("deals" not in changes or changed.target != rules.target)
    return replace(changed, deals=None) if sets_target and changed.deals == rules.deals else changed


def rules_view(rules: HouseRules) -> dict[str, Any]:
    """The rules as sent to browsers. `deals` and `count` are left out of a match to a target."""
    return {rule.name: getattr(rules, rule.name) for rule in RULES if rules.deals or not rule.with_deals}
