import django.utils.timezone
from django.db import migrations, models


def copy_decisions(apps, schema_editor):
    """A notification used to point at a moderator's decision. It now carries what it says."""
    for row in apps.get_model("lobby", "Notification").objects.select_related("decision").iterator():
        decision = row.decision
        row.topic, row.created_at, row.expires_at = str(decision.pk), decision.created_at, decision.until
        row.details = {
            "kind": decision.kind,
            "reason": decision.reason,
            "until": decision.until and decision.until.isoformat(),
            "details": decision.details,
        }
        row.save()
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.execute("SET CONSTRAINTS ALL IMMEDIATE")  # or the table cannot be altered in this transaction


class Migration(migrations.Migration):
    dependencies = [("lobby", "0005_online_encounters")]

    operations = [
        migrations.AddField("notification", "kind", models.CharField(max_length=20, default="decision"), False),
        migrations.AddField("notification", "topic", models.CharField(max_length=60, db_index=True, default=""), False),
        migrations.AddField("notification", "details", models.JSONField(default=dict)),
        migrations.AddField("notification", "path", models.CharField(max_length=200, blank=True)),
        migrations.AddField("notification", "created_at", models.DateTimeField(default=django.utils.timezone.now)),
        migrations.AddField("notification", "expires_at", models.DateTimeField(null=True, db_index=True)),
        migrations.RunPython(copy_decisions),
        migrations.RemoveField("notification", "decision"),
    ]
