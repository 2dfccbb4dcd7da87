from itertools import islice

from django.db import migrations, models

from games.text import HEAD_LENGTH, name_parts


def index_names(apps, schema_editor):
    Participant, NamePart = apps.get_model("games", "Participant"), apps.get_model("games", "NamePart")
    database = schema_editor.connection.alias
    NamePart.objects.using(database).all().delete()
    listed = Participant.objects.using(database).filter(ended_at__isnull=False)
    parts = (
        NamePart(head=key[:HEAD_LENGTH], name_key=key, participant_id=row.pk, match_id=row.match_id, ended_at=row.ended_at, with_bots=row.with_bots, with_sweep=row.with_sweep)
        for row in listed.iterator()
        for key in name_parts(row.name)
    )
    while batch := list(islice(parts, 2000)):
        NamePart.objects.using(database).bulk_create(batch)


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0011_profile_indexes'),
    ]

    operations = [
        migrations.RemoveIndex(model_name='participant', name='participant_by_name_key'),
        migrations.RemoveField(model_name='participant', name='name_key'),
        migrations.RemoveIndex(model_name='namepart', name='name_part_by_key'),
        migrations.AddField(
            model_name='namepart',
            name='head',
            field=models.CharField(default='', max_length=3),
            preserve_default=False,
        ),
        migrations.AddIndex(
            model_name='namepart',
            index=models.Index(fields=['head', 'ended_at', 'match', 'with_bots', 'with_sweep', 'name_key'], name='name_part_by_head'),
        ),
        # Last, since PostgreSQL alters no table whose new rows have yet to be checked.
        migrations.RunPython(index_names, migrations.RunPython.noop),
    ]
