from django.db import migrations, models

RULES = ("tie", "sweep", "target", "direction")


def fill(apps, schema_editor):
    matches = apps.get_model("games", "Match").objects.using(schema_editor.connection.alias)
    for rules in list(matches.values(*RULES).distinct()):
        matches.filter(**rules).update(rules=rules)
    matches.filter(origin="played").update(source="shuffle")
    matches.filter(origin="practice").update(source="position")
    matches.filter(kind="matchmade").update(opener="queue")


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]

    operations = [
        migrations.AlterField("table", "kind", models.CharField(max_length=20)),
        migrations.AlterField("match", "kind", models.CharField(blank=True, max_length=20)),
        migrations.AlterField("match", "ending", models.CharField(blank=True, max_length=10)),
        migrations.AddField("match", "source", models.CharField(blank=True, max_length=10)),
        migrations.AddField("match", "opener", models.CharField(blank=True, max_length=20)),
        migrations.AddField("match", "purpose", models.CharField(blank=True, max_length=40)),
        migrations.AddField("match", "visible_from", models.DateTimeField(blank=True, null=True)),
        migrations.AddField("match", "rules", models.JSONField(default=dict)),
        migrations.RunPython(fill),
    ]
