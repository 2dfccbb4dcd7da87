import django.db.models.deletion
import django.utils.timezone
import games.codes
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0003_coach_habits_and_indexes'),
        ('lobby', '0002_notifications'),
    ]

    operations = [
        migrations.CreateModel(
            name='Attempt',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('practice', models.BooleanField(default=False)),
                ('started_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('ended_at', models.DateTimeField(null=True)),
                ('points', models.JSONField(default=list)),
                ('result', models.SmallIntegerField(null=True)),
                ('listed', models.BooleanField(default=False)),
                ('awaits_field', models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name='Coming',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('evening', models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name='Day',
            fields=[
                ('date', models.DateField(primary_key=True, serialize=False)),
                ('secrets', models.JSONField(editable=False)),
                ('first_dealer', models.SmallIntegerField()),
                ('club_version', models.SmallIntegerField()),
                ('par', models.JSONField()),
                ('bots', models.JSONField(default=dict)),
                ('bot_deals', models.SmallIntegerField(default=0)),
                ('field', models.JSONField(default=list)),
            ],
        ),
        migrations.CreateModel(
            name='Entrant',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('person', models.IntegerField()),
                ('code', models.CharField(default=games.codes.new_secret, max_length=16, unique=True)),
            ],
        ),
        migrations.CreateModel(
            name='Handover',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('giver', models.BigIntegerField(db_index=True)),
                ('taker', models.BigIntegerField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name='Noticeboard',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(blank=True, max_length=40)),
                ('pinned', models.CharField(blank=True, max_length=140)),
                ('day', models.DateField(null=True)),
                ('time', models.TimeField(null=True)),
                ('zone', models.CharField(blank=True, max_length=64)),
                ('weekly', models.BooleanField(default=False)),
                ('edition', models.IntegerField(default=0)),
                ('changed_at', models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name='Organiser',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('founder', models.BooleanField(default=False)),
                ('upload', models.BinaryField(default=b'')),
            ],
        ),
        migrations.CreateModel(
            name='Outcome',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('won', models.BooleanField(null=True)),
                ('sweeps', models.SmallIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name='ReportedResult',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=40)),
                ('side', models.SmallIntegerField()),
                ('result', models.JSONField()),
            ],
            options={
                'ordering': ['side'],
            },
        ),
        migrations.CreateModel(
            name='ScorebookCopy',
            fields=[
                ('table', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='games.table')),
                ('book', models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name='Season',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.IntegerField()),
                ('closed_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('winners', models.JSONField(default=list)),
            ],
            options={
                'ordering': ['number'],
            },
        ),
        migrations.CreateModel(
            name='SignUp',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('first', models.CharField(max_length=60)),
                ('second', models.CharField(blank=True, max_length=60)),
                ('name', models.CharField(blank=True, max_length=60)),
                ('person', models.IntegerField(null=True)),
                ('declined', models.BooleanField(default=False)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Sitting',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=40)),
                ('lot', models.CharField(max_length=16)),
                ('duplicate', models.BooleanField(default=False)),
                ('regulation', models.JSONField()),
                ('seats', models.JSONField()),
                ('paused', models.BooleanField(default=False)),
                ('status', models.CharField(choices=[('waiting', 'Waiting'), ('playing', 'Playing'), ('stopping', 'Stopping'), ('cancelled', 'Cancelled'), ('played', 'Played'), ('collected', 'Collected')], default='waiting', max_length=10)),
                ('since', models.DateTimeField(default=django.utils.timezone.now)),
                ('came', models.JSONField(default=list)),
                ('result', models.JSONField(null=True)),
                ('taken', models.JSONField(default=list)),
                ('due_at', models.DateTimeField(default=django.utils.timezone.now, null=True)),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Tournament',
            fields=[
                ('id', models.CharField(default=games.codes.new_id, max_length=12, primary_key=True, serialize=False)),
                ('name', models.CharField(max_length=80)),
                ('state', models.TextField(editable=False)),
                ('revision', models.IntegerField(default=0)),
                ('version', models.IntegerField(default=0)),
                ('code', models.CharField(default=games.codes.new_secret, max_length=16, unique=True)),
                ('secret', models.CharField(editable=False, max_length=32)),
                ('hidden', models.BooleanField(default=False)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('used_at', models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name='TournamentChange',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('revision', models.IntegerField()),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('by', models.CharField(choices=[('desk', 'Desk'), ('pairs', 'Pairs'), ('tables', 'Tables'), ('site', 'Site')], max_length=10)),
                ('edits', models.JSONField(default=list)),
                ('event', models.CharField(blank=True, choices=[('desk_link', 'Desk Link'), ('personal_link', 'Personal Link'), ('new_table', 'New Table')], max_length=16)),
                ('undone', models.BooleanField(default=False)),
            ],
            options={
                'ordering': ['-id'],
            },
        ),
        migrations.CreateModel(
            name='Week',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('monday', models.DateField()),
                ('result', models.SmallIntegerField()),
                ('days', models.SmallIntegerField()),
                ('listed', models.BooleanField(default=False)),
            ],
        ),
        migrations.AlterField(
            model_name='decision',
            name='kind',
            field=models.CharField(choices=[('dismiss', 'Case dismissed'), ('warn', 'Warning'), ('mute', 'Mute'), ('ban', 'Ban'), ('ban_address', 'Address ban'), ('reset_name', 'Nickname reset'), ('hide_line', 'Message hidden'), ('hide_replay', 'Replay hidden'), ('hide_tournament', 'Tournament hidden'), ('remove', 'Removed from a table'), ('close_table', 'Table closed'), ('retry_table', 'Table tried again'), ('reset_table', 'Table reset'), ('revoke_invite', 'Invite revoked'), ('clear_words', "Table's name and pinned line cleared"), ('notice', 'Site notice'), ('stop', 'New matches stopped'), ('warn_leaver', 'Leaver warned'), ('bar_leaver', 'Leaver kept out')], max_length=16),
        ),
        migrations.AlterField(
            model_name='ratingchange',
            name='player',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='rating_changes', to='games.player'),
        ),
        migrations.AddIndex(
            model_name='ratingchange',
            index=models.Index(fields=['player', 'created_at'], name='rating_course'),
        ),
        migrations.AddField(
            model_name='attempt',
            name='match',
            field=models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='attempt', to='games.match'),
        ),
        migrations.AddField(
            model_name='attempt',
            name='player',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='attempts', to='games.player'),
        ),
        migrations.AddField(
            model_name='coming',
            name='player',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='coming', to='games.player'),
        ),
        migrations.AddField(
            model_name='coming',
            name='table',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='coming', to='games.table'),
        ),
        migrations.AddField(
            model_name='attempt',
            name='day',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='attempts', to='lobby.day'),
        ),
        migrations.AddField(
            model_name='entrant',
            name='player',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='entrants', to='games.player'),
        ),
        migrations.AddField(
            model_name='handover',
            name='table',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='handovers', to='games.table'),
        ),
        migrations.AddField(
            model_name='noticeboard',
            name='author',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='noticeboards', to='games.player'),
        ),
        migrations.AddField(
            model_name='noticeboard',
            name='table',
            field=models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='noticeboard', to='games.table'),
        ),
        migrations.AddField(
            model_name='organiser',
            name='player',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='desks', to='games.player'),
        ),
        migrations.AddField(
            model_name='outcome',
            name='match',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='games.match'),
        ),
        migrations.AddField(
            model_name='outcome',
            name='partner',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='partners_outcomes', to='games.player'),
        ),
        migrations.AddField(
            model_name='outcome',
            name='player',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='outcomes', to='games.player'),
        ),
        migrations.AddField(
            model_name='reportedresult',
            name='player',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='reported_results', to='games.player'),
        ),
        migrations.AddField(
            model_name='season',
            name='table',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='seasons', to='games.table'),
        ),
        migrations.AddField(
            model_name='signup',
            name='player',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='sign_ups', to='games.player'),
        ),
        migrations.AddField(
            model_name='sitting',
            name='table',
            field=models.OneToOneField(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='sitting', to='games.table'),
        ),
        migrations.AddField(
            model_name='sitting',
            name='tournament',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='sittings', to='lobby.tournament'),
        ),
        migrations.AddField(
            model_name='signup',
            name='tournament',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='sign_ups', to='lobby.tournament'),
        ),
        migrations.AddField(
            model_name='reportedresult',
            name='tournament',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='reported_results', to='lobby.tournament'),
        ),
        migrations.AddField(
            model_name='organiser',
            name='tournament',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='organisers', to='lobby.tournament'),
        ),
        migrations.AddField(
            model_name='entrant',
            name='tournament',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='entrants', to='lobby.tournament'),
        ),
        migrations.AddField(
            model_name='tournamentchange',
            name='player',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='tournament_changes', to='games.player'),
        ),
        migrations.AddField(
            model_name='tournamentchange',
            name='tournament',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='changes', to='lobby.tournament'),
        ),
        migrations.AddField(
            model_name='week',
            name='player',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='weeks', to='games.player'),
        ),
        migrations.AddConstraint(
            model_name='coming',
            constraint=models.UniqueConstraint(fields=('table', 'player', 'evening'), name='coming_once'),
        ),
        migrations.AddIndex(
            model_name='attempt',
            index=models.Index(fields=['player', 'day'], name='attempt_by_player'),
        ),
        migrations.AddIndex(
            model_name='attempt',
            index=models.Index(condition=models.Q(('listed', True)), fields=['day', '-result', 'ended_at'], name='attempt_listed'),
        ),
        migrations.AddIndex(
            model_name='attempt',
            index=models.Index(condition=models.Q(('awaits_field', True)), fields=['day'], name='attempt_awaits_field'),
        ),
        migrations.AddIndex(
            model_name='attempt',
            index=models.Index(condition=models.Q(('ended_at', None), ('practice', False)), fields=['day'], name='attempt_open'),
        ),
        migrations.AddConstraint(
            model_name='attempt',
            constraint=models.UniqueConstraint(condition=models.Q(('practice', False)), fields=('player', 'day'), name='one_attempt_a_day'),
        ),
        migrations.AddIndex(
            model_name='outcome',
            index=models.Index(fields=['player', 'partner', 'won', 'match', 'sweeps'], name='outcome_by_player'),
        ),
        migrations.AddConstraint(
            model_name='outcome',
            constraint=models.UniqueConstraint(fields=('match', 'player'), name='one_outcome_a_match'),
        ),
        migrations.AddConstraint(
            model_name='season',
            constraint=models.UniqueConstraint(fields=('table', 'number'), name='one_season_of_each_number'),
        ),
        migrations.AddIndex(
            model_name='sitting',
            index=models.Index(condition=models.Q(('due_at__isnull', False)), fields=['due_at'], name='sitting_due'),
        ),
        migrations.AddIndex(
            model_name='sitting',
            index=models.Index(fields=['status', 'tournament'], name='sitting_status'),
        ),
        migrations.AddIndex(
            model_name='sitting',
            index=models.Index(fields=['tournament', 'lot'], name='sitting_round'),
        ),
        migrations.AddConstraint(
            model_name='reportedresult',
            constraint=models.UniqueConstraint(fields=('tournament', 'key', 'side'), name='one_report_each_side'),
        ),
        migrations.AddConstraint(
            model_name='organiser',
            constraint=models.UniqueConstraint(fields=('tournament', 'player'), name='one_organiser'),
        ),
        migrations.AddConstraint(
            model_name='entrant',
            constraint=models.UniqueConstraint(fields=('tournament', 'person'), name='one_link_each'),
        ),
        migrations.AddConstraint(
            model_name='entrant',
            constraint=models.UniqueConstraint(fields=('tournament', 'player'), name='one_entrant_each'),
        ),
        migrations.AddIndex(
            model_name='tournamentchange',
            index=models.Index(fields=['tournament', 'revision'], name='tournament_change'),
        ),
        migrations.AddIndex(
            model_name='week',
            index=models.Index(condition=models.Q(('listed', True)), fields=['monday', '-result', 'id'], name='week_listed'),
        ),
        migrations.AddConstraint(
            model_name='week',
            constraint=models.UniqueConstraint(fields=('player', 'monday'), name='one_week_of_each_player'),
        ),
    ]
