from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("lobby", "0008_members_from_players")]

    operations = [
        migrations.DeleteModel("Coming"),
        migrations.DeleteModel("Handover"),
        migrations.DeleteModel("ScorebookCopy"),
    ]
