"""House rules, in words."""

from dataclasses import replace

from django.utils.translation import gettext, ngettext, pgettext

from games.rules import CLASSIC, HouseRules, Sweep, Tie


def rules_label(rules: HouseRules) -> str:
    names = {
        "classic": pgettext("house rules", "Classic"),
        "bandeira": pgettext("house rules", "Bandeira"),
        "brazil": pgettext("house rules", "Brazil"),
    }
    name = names.get(replace(rules, target=CLASSIC.target).preset or "") or gettext("House rules")
    return gettext("%(rules)s, first to %(target)s") % {"rules": name, "target": rules.target}


def rules_in_full(rules: HouseRules) -> list[str]:
    ties = {
        Tie.VOID: gettext("A 60–60 tie scores nothing."),
        Tie.CARRY: gettext("A 60–60 tie adds a game point to the next deal."),
        Tie.DOUBLE: gettext("A 60–60 tie doubles the next deal."),
    }
    sweeps = {
        Sweep.POINTS: gettext("All 120 card points score 4 game points."),
        Sweep.TRICKS: gettext("All ten tricks score 4 game points."),
    }
    target = ngettext(
        "The first pair to %(count)s game point wins.", "The first pair to %(count)s game points wins.", rules.target
    )
    return [target % {"count": rules.target}, ties[rules.tie], sweeps[rules.sweep]]
