import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):

    # Apart from the one before: PostgreSQL will not alter a table in the transaction that changed its rows.
    dependencies = [
        ('games', '0002_origins_and_house_rules'),
    ]

    operations = [
        migrations.CreateModel(
            name='Failure',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('job', models.CharField(max_length=40)),
                ('key', models.CharField(blank=True, max_length=100)),
                ('cause', models.CharField(max_length=200)),
                ('count', models.IntegerField(default=0, verbose_name='times')),
                ('first_at', models.DateTimeField(verbose_name='since')),
                ('last_at', models.DateTimeField(verbose_name='last')),
                ('retry_at', models.DateTimeField(null=True, verbose_name='next try')),
            ],
        ),
        migrations.CreateModel(
            name='Habits',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('rules', models.JSONField(default=dict)),
                ('level', models.CharField(blank=True, max_length=10)),
                ('language', models.CharField(blank=True, max_length=10)),
            ],
            options={
                'verbose_name_plural': 'habits',
            },
        ),
        migrations.CreateModel(
            name='NamePart',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('head', models.CharField(max_length=3)),
                ('name_key', models.TextField()),
                ('ended_at', models.DateTimeField()),
                ('with_bots', models.BooleanField()),
                ('with_sweep', models.BooleanField()),
            ],
        ),
        migrations.CreateModel(
            name='OwnPuzzle',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('index', models.SmallIntegerField()),
                ('puzzle', models.CharField(max_length=10)),
                ('examined', models.BooleanField(default=False)),
                ('solution', models.JSONField(null=True)),
                ('due_at', models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name='Par',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.SmallIntegerField()),
                ('seat', models.SmallIntegerField()),
                ('bots', models.CharField(max_length=32)),
                ('club_version', models.SmallIntegerField()),
                ('for_form', models.BooleanField()),
                ('dealt_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('hinted_after', models.SmallIntegerField(null=True)),
                ('left_after', models.SmallIntegerField(null=True)),
                ('ended', models.BooleanField(default=False)),
                ('due_at', models.DateTimeField(null=True)),
                ('judged_at', models.DateTimeField(null=True)),
                ('outcome', models.CharField(blank=True, choices=[('played', 'Played'), ('hinted', 'Hinted'), ('left', 'Left')], max_length=10)),
                ('par', models.SmallIntegerField(null=True)),
                ('line', models.CharField(blank=True, max_length=119)),
                ('points', models.SmallIntegerField(null=True)),
                ('own_points', models.SmallIntegerField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name='PuzzleAnswer',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('puzzle', models.CharField(max_length=10)),
                ('card', models.CharField(max_length=2)),
                ('solved', models.BooleanField()),
                ('difficulty', models.SmallIntegerField()),
                ('answered_at', models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name='Receipt',
            fields=[
                ('key', models.CharField(max_length=64, primary_key=True, serialize=False)),
                ('taken_at', models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ('answer', models.BinaryField(null=True)),
            ],
        ),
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
        migrations.RemoveIndex(
            model_name='participant',
            name='participant_by_name_key',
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
        migrations.RemoveField(
            model_name='participant',
            name='name_key',
        ),
        migrations.AddField(
            model_name='match',
            name='games_0',
            field=models.IntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name='match',
            name='games_1',
            field=models.IntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name='participant',
            name='former_player',
            field=models.BigIntegerField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name='player',
            name='arrival',
            field=models.CharField(blank=True, db_index=True, editable=False, max_length=64),
        ),
        migrations.AddField(
            model_name='review',
            name='asked_at',
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AddField(
            model_name='review',
            name='asker',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='games.player'),
        ),
        migrations.AddField(
            model_name='review',
            name='first_deal',
            field=models.SmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='review',
            name='first_seat',
            field=models.SmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name='table',
            name='set_aside',
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name='participant',
            name='match',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='participants', to='games.match'),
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
        migrations.AddIndex(
            model_name='participant',
            index=models.Index(fields=['match', 'seat', 'player'], name='participant_by_seat'),
        ),
        migrations.AddConstraint(
            model_name='failure',
            constraint=models.UniqueConstraint(fields=('job', 'key'), name='one_failure'),
        ),
        migrations.AddField(
            model_name='habits',
            name='player',
            field=models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='habits', to='games.player'),
        ),
        migrations.AddField(
            model_name='namepart',
            name='match',
            field=models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='games.match'),
        ),
        migrations.AddField(
            model_name='namepart',
            name='participant',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='name_parts', to='games.participant'),
        ),
        migrations.AddField(
            model_name='ownpuzzle',
            name='deal',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='games.deal'),
        ),
        migrations.AddField(
            model_name='ownpuzzle',
            name='player',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='own_puzzles', to='games.player'),
        ),
        migrations.AddField(
            model_name='par',
            name='match',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='pars', to='games.match'),
        ),
        migrations.AddField(
            model_name='par',
            name='player',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='pars', to='games.player'),
        ),
        migrations.AddField(
            model_name='puzzleanswer',
            name='player',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='puzzle_answers', to='games.player'),
        ),
        migrations.AddIndex(
            model_name='namepart',
            index=models.Index(fields=['head', 'ended_at', 'match', 'with_bots', 'with_sweep', 'name_key'], name='name_part_by_head'),
        ),
        migrations.AddIndex(
            model_name='ownpuzzle',
            index=models.Index(condition=models.Q(('examined', False)), fields=['id'], name='own_puzzle_unexamined'),
        ),
        migrations.AddConstraint(
            model_name='ownpuzzle',
            constraint=models.UniqueConstraint(fields=('player', 'puzzle'), name='one_own_puzzle_a_position'),
        ),
        migrations.AddIndex(
            model_name='par',
            index=models.Index(fields=['player', 'dealt_at'], name='par_by_player'),
        ),
        migrations.AddIndex(
            model_name='par',
            index=models.Index(condition=models.Q(('for_form', True)), fields=['player', 'outcome', 'dealt_at'], name='par_for_form'),
        ),
        migrations.AddIndex(
            model_name='par',
            index=models.Index(condition=models.Q(('ended', False)), fields=['player'], name='par_open'),
        ),
        migrations.AddIndex(
            model_name='par',
            index=models.Index(condition=models.Q(('due_at__isnull', False)), fields=['due_at'], name='par_due'),
        ),
        migrations.AddConstraint(
            model_name='par',
            constraint=models.UniqueConstraint(fields=('match', 'number'), name='one_par_of_each_deal'),
        ),
        migrations.AddConstraint(
            model_name='puzzleanswer',
            constraint=models.UniqueConstraint(fields=('player', 'puzzle'), name='one_answer_to_a_puzzle'),
        ),
    ]
