from django.db import migrations


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0007_private_matches'),
    ]

    operations = [
        migrations.RemoveField(
            model_name='participant',
            name='former_player',
        ),
    ]
