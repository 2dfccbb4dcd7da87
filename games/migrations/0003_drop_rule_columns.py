from django.db import migrations, models


class Migration(migrations.Migration):

    # Apart from the one before: PostgreSQL will not alter a table in the transaction that changed its rows.
    dependencies = [
        ('games', '0002_origins_and_house_rules'),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name='match',
            name='match_listed',
        ),
        migrations.RemoveIndex(
            model_name='match',
            name='match_of_people',
        ),
        migrations.RemoveIndex(
            model_name='match',
            name='match_swept',
        ),
        migrations.RemoveField(
            model_name='match',
            name='direction',
        ),
        migrations.RemoveField(
            model_name='match',
            name='sweep',
        ),
        migrations.RemoveField(
            model_name='match',
            name='target',
        ),
        migrations.RemoveField(
            model_name='match',
            name='tie',
        ),
        migrations.AddIndex(
            model_name='match',
            index=models.Index(condition=models.Q(('ending', 'won'), ('hidden', False), ('origin', 'played'), ('unlisted', False)), fields=['ended_at', 'id', 'with_bots', 'visible_from'], name='match_listed'),
        ),
        migrations.AddIndex(
            model_name='match',
            index=models.Index(condition=models.Q(('ending', 'won'), ('hidden', False), ('origin', 'played'), ('unlisted', False), ('with_bots', False)), fields=['ended_at', 'id', 'visible_from'], name='match_of_people'),
        ),
        migrations.AddIndex(
            model_name='match',
            index=models.Index(condition=models.Q(('ending', 'won'), ('hidden', False), ('origin', 'played'), ('unlisted', False), models.Q(('sweeps_0__gt', 0), ('sweeps_1__gt', 0), _connector='OR')), fields=['ended_at', 'id', 'with_bots', 'visible_from'], name='match_swept'),
        ),
        migrations.AddIndex(
            model_name='match',
            index=models.Index(fields=['opener', 'purpose'], name='match_purpose'),
        ),
    ]
