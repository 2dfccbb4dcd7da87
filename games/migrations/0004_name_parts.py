from itertools import islice

from django.db import migrations

from games.text import HEAD_LENGTH, name_parts

COPIED = ("match_id", "ended_at", "with_bots", "with_sweep")


def index_names(apps, schema_editor):
    Participant, NamePart = apps.get_model("games", "Participant"), apps.get_model("games", "NamePart")
    database = schema_editor.connection.alias
    listed = Participant.objects.using(database).filter(ended_at__isnull=False)
    parts = (
        NamePart(head=key[:HEAD_LENGTH], name_key=key, participant_id=row.pk, **{field: getattr(row, field) for field in COPIED})
        for row in listed.iterator()
        for key in name_parts(row.name)
    )
    while batch := list(islice(parts, 2000)):
        NamePart.objects.using(database).bulk_create(batch)


class Migration(migrations.Migration):
    dependencies = [("games", "0003_coach_habits_and_indexes")]

    operations = [migrations.RunPython(index_names)]
