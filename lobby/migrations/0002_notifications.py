import django.db.models.deletion
from django.db import migrations, models


def key_to(model):
    return models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="notifications", to=model)


class Migration(migrations.Migration):
    dependencies = [("lobby", "0001_initial")]

    operations = [
        migrations.AlterModelTable("letter", "lobby_letter"),
        migrations.RenameModel("Letter", "Notification"),
        migrations.AlterField("notification", "player", key_to("games.player")),
        migrations.AlterField("notification", "decision", key_to("lobby.decision")),
    ]
