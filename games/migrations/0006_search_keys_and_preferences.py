from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0005_uptime'),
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
        migrations.AddField(
            model_name='habits',
            name='preferences',
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name='participant',
            name='search_keys',
            field=models.TextField(default='', editable=False),
        ),
        migrations.AlterField(
            model_name='match',
            name='unlisted',
            field=models.BooleanField(default=True),
        ),
        migrations.AddIndex(
            model_name='match',
            index=models.Index(condition=models.Q(('ending', 'won'), ('hidden', False), ('unlisted', False)), fields=['ended_at', 'id', 'with_bots', 'visible_from'], name='match_listed'),
        ),
        migrations.AddIndex(
            model_name='match',
            index=models.Index(condition=models.Q(('ending', 'won'), ('hidden', False), ('unlisted', False), ('with_bots', False)), fields=['ended_at', 'id', 'visible_from'], name='match_of_people'),
        ),
        migrations.AddIndex(
            model_name='match',
            index=models.Index(condition=models.Q(('ending', 'won'), ('hidden', False), ('unlisted', False), models.Q(('sweeps_0__gt', 0), ('sweeps_1__gt', 0), _connector='OR')), fields=['ended_at', 'id', 'with_bots', 'visible_from'], name='match_swept'),
        ),
        migrations.AddIndex(
            model_name='participant',
            index=models.Index(condition=models.Q(('ended_at__isnull', False)), fields=['ended_at', 'match', 'with_bots', 'with_sweep', 'search_keys'], name='participant_by_end'),
        ),
        migrations.DeleteModel(
            name='NamePart',
        ),
    ]
