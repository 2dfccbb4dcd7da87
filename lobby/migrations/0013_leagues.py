import django.db.models.deletion
from django.db import migrations, models

import games.codes

CASCADE = django.db.models.deletion.CASCADE


def _id():
    return "id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")


def _code():
    return "code", models.CharField(default=games.codes.new_secret, max_length=16, unique=True)


def _tournament(related_name):
    return "tournament", models.ForeignKey("lobby.tournament", CASCADE, db_index=False, related_name=related_name)


class Migration(migrations.Migration):
    dependencies = [("lobby", "0012_real_cards_key")]

    operations = [
        migrations.CreateModel("Series", [_id(), _code(), ("link_kept", models.BooleanField(default=False))]),
        migrations.AddField(
            "tournament",
            "series",
            models.ForeignKey("lobby.series", django.db.models.deletion.SET_NULL, null=True, related_name="editions"),
        ),
        migrations.AddField("tournament", "edition", models.IntegerField(default=1)),
        migrations.AddField("tournament", "winners", models.JSONField(default=list)),
        migrations.AddField("tournament", "next_start", models.DateTimeField(db_index=True, null=True)),
        migrations.CreateModel(
            "EntryLink",
            [_id(), _tournament("entry_links"), ("entry", models.IntegerField()), _code()],
            {"constraints": [models.UniqueConstraint(fields=("tournament", "entry"), name="one_link_each_entry")]},
        ),
        migrations.CreateModel(
            "Follower",
            [
                _id(),
                _tournament("followers"),
                ("entry", models.IntegerField()),
                ("player", models.ForeignKey("games.player", CASCADE, related_name="followed_entries")),
            ],
            {"constraints": [models.UniqueConstraint(fields=("tournament", "player"), name="one_entry_followed")]},
        ),
        migrations.AlterField(
            "tournamentchange",
            "event",
            models.CharField(
                blank=True,
                choices=[
                    ("desk_link", "Desk Link"),
                    ("personal_link", "Personal Link"),
                    ("entry_link", "Entry Link"),
                    ("new_table", "New Table"),
                ],
                max_length=16,
            ),
        ),
        migrations.RemoveConstraint("reportedresult", "one_report_each_side"),
        migrations.AlterModelOptions("reportedresult", {"ordering": ["id"]}),
        migrations.RenameField("reportedresult", "side", "entry"),
        migrations.AlterField("reportedresult", "entry", models.IntegerField()),
        migrations.AddField("reportedresult", "by_link", models.BooleanField(default=False)),
        migrations.AddConstraint(
            "reportedresult", models.UniqueConstraint(fields=("tournament", "key", "entry"), name="one_report_each_entry")
        ),
    ]
