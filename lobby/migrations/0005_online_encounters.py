import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("lobby", "0004_outcomes")]

    operations = [
        migrations.RenameModel("Sitting", "OnlineEncounter"),
        migrations.AlterField(
            "onlineencounter",
            "table",
            models.OneToOneField(
                "games.table", django.db.models.deletion.SET_NULL, null=True, related_name="online_encounter"
            ),
        ),
        migrations.AlterField(
            "onlineencounter",
            "tournament",
            models.ForeignKey(
                "lobby.tournament", django.db.models.deletion.CASCADE, db_index=False, related_name="online_encounters"
            ),
        ),
    ]
