from collections import defaultdict

from django.db import migrations

from games.common.text import search_keys

BATCH = 500


def unlist_private_matches(apps, schema_editor):
    matches = apps.get_model("games", "Match").objects.using(schema_editor.connection.alias)
    matches.filter(unlisted=False).exclude(origin="played", kind__in=["solo", "public", "matchmade"]).update(unlisted=True)


def fill_search_keys(apps, schema_editor):
    participants = apps.get_model("games", "Participant").objects.using(schema_editor.connection.alias)
    by_name = defaultdict(list)
    for pk, name in participants.filter(ended_at__isnull=False).values_list("pk", "name").iterator():
        by_name[name].append(pk)
    for name, pks in by_name.items():
        for start in range(0, len(pks), BATCH):
            participants.filter(pk__in=pks[start : start + BATCH]).update(search_keys=search_keys(name))


class Migration(migrations.Migration):
    dependencies = [("games", "0006_search_keys_and_preferences")]

    operations = [migrations.RunPython(unlist_private_matches), migrations.RunPython(fill_search_keys)]
