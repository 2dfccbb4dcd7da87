"""A result's key was "pairing-entry-entry". It now names the stage, the leg and the two entries."""

import json
from itertools import chain, count

import msgspec
from django.db import migrations, models

from lobby.tournaments.engine.progress import TournamentProgress
from lobby.tournaments.engine.standings import Result
from lobby.tournaments.engine.state import Stage, State, result_key

_NEVER_PLAYED = 100  # a leg, for a result that was set aside and whose pairs meet again all the same


def new_keys(old):
    """The new key of each of a state's encounters and results. Exactly the same results count as before."""
    state, keys = msgspec.convert({**old, "results": {}}, State, str_keys=True), {}
    found = True
    while found:  # each round of a knockout follows from the results before it
        progress, found = TournamentProgress(state), False
        for each in progress.by_key.values():
            key = "{}-{}-{}".format(each.id, *each.meeting)
            if key not in keys and key in old["results"]:
                state.results[each.key] = msgspec.convert(old["results"][key], Result)
                found = bool(state.rounds_of(Stage.KNOCKOUT))
                keys[key] = each.key
    keys = {"{}-{}-{}".format(each.id, *each.meeting): each.key for each in progress.by_key.values()}
    taken = set(keys.values())
    for key in sorted(old["results"].keys() - keys.keys()):
        pairing, *entries = map(int, key.split("-"))
        legs = (result_key(progress.encounters[pairing].stage, leg, entries) for leg in chain([1], count(_NEVER_PLAYED)))
        keys[key] = next(new for new in legs if new not in taken)
        taken.add(keys[key])
    return keys


def upgrade_log(state, changes):
    """Walk back through the log, the latest change first, and give each its edits under the new keys."""
    after = new_keys(state)
    for change in changes:
        results = dict(state["results"])
        for section, key, before, _after in change.edits:
            if key is None:
                state[section] = before
            elif before is None:
                state[section].pop(str(key), None)
            else:
                state[section][str(key)] = before
        knockout = any(each["stage"] == "knockout" for each in state["rounds"].values())
        same_draw = not knockout and all(edit[0] == "results" and edit[1] in after for edit in change.edits)
        before = after if same_draw else new_keys(state)
        touched = [edit[1] for edit in change.edits if edit[0] == "results"]
        touched += [] if same_draw else [key for key in results if before.get(key) != after[key]]
        old = {before[key]: state["results"][key] for key in touched if key in state["results"]}
        new = {after[key]: results[key] for key in touched if key in results}
        if touched:
            change.edits = [edit for edit in change.edits if edit[0] != "results"]
            change.edits += [["results", key, old.get(key), new.get(key)] for key in {**old, **new}]
            yield change
        after = before


def upgrade(apps, _schema_editor):
    for tournament in apps.get_model("lobby", "Tournament").objects.iterator(chunk_size=10):
        try:
            state = json.loads(tournament.state)
            keys = new_keys(state)
        except (ValueError, KeyError):  # it was unreadable already, and must not stop the upgrade
            continue
        results = {keys[key]: result for key, result in state["results"].items()}
        tournament.state = msgspec.json.encode({**state, "results": results}).decode()
        tournament.save(update_fields=["state"])
        for change in upgrade_log(state, list(tournament.changes.order_by("-id"))):
            change.save(update_fields=["edits"])
        for online in tournament.online_encounters.all():
            online.entries = [int(entry) for entry in online.key.split("-")[1:]]
            online.key = keys.get(online.key, online.key)
            online.save(update_fields=["entries", "key"])
        for report in tournament.reported_results.all():
            report.key = keys.get(report.key, report.key)
            report.save(update_fields=["key"])


class Migration(migrations.Migration):
    dependencies = [("lobby", "0009_no_handovers")]

    operations = [
        migrations.AddField("onlineencounter", "entries", models.JSONField(default=list)),
        migrations.AddField("onlineencounter", "pars", models.JSONField(default=list)),
        migrations.RunPython(upgrade),
    ]
