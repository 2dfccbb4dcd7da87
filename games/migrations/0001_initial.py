import django.db.models.deletion
import django.utils.timezone
import games.codes
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Node',
            fields=[
                ('id', models.CharField(max_length=12, primary_key=True, serialize=False)),
                ('renewed_at', models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name='Pulse',
            fields=[
                ('name', models.CharField(max_length=40, primary_key=True, serialize=False)),
                ('at', models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name='Usage',
            fields=[
                ('key', models.CharField(max_length=100, primary_key=True, serialize=False)),
                ('spent', models.IntegerField()),
                ('resets_at', models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name='Player',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=20)),
                ('name_key', models.TextField(db_index=True, editable=False)),
                ('named', models.BooleanField(default=False)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('seen_at', models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ('address', models.CharField(blank=True, editable=False, max_length=32)),
                ('withdrawn_name_key', models.TextField(blank=True, editable=False)),
                ('muted_until', models.DateTimeField(blank=True, null=True)),
                ('mute_reason', models.TextField(blank=True)),
                ('banned_until', models.DateTimeField(blank=True, null=True)),
                ('ban_reason', models.TextField(blank=True)),
                ('user', models.OneToOneField(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='player', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Table',
            fields=[
                ('id', models.CharField(max_length=12, primary_key=True, serialize=False)),
                ('revision', models.BigIntegerField(default=0)),
                ('state', models.TextField(editable=False)),
                ('due_at', models.DateTimeField(null=True)),
                ('kind', models.CharField(choices=[('solo', 'solo'), ('private', 'private'), ('public', 'public'), ('matchmade', 'matchmade')], max_length=10)),
                ('closed', models.BooleanField(default=False)),
                ('live', models.BooleanField(default=False)),
                ('playing', models.BooleanField(default=False)),
                ('free_seats', models.SmallIntegerField(default=0)),
                ('created_at', models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ('used_at', models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
            ],
            options={
                'indexes': [models.Index(condition=models.Q(('due_at__isnull', False)), fields=['due_at'], name='table_due'), models.Index(condition=models.Q(('live', True)), fields=['kind', '-created_at'], name='table_live')],
            },
        ),
        migrations.CreateModel(
            name='Presence',
            fields=[
                ('id', models.CharField(max_length=12, primary_key=True, serialize=False)),
                ('holder', models.CharField(db_index=True, max_length=40)),
                ('node', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='presences', to='games.node')),
                ('player', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='presences', to='games.player')),
                ('table', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='presences', to='games.table')),
            ],
        ),
        migrations.CreateModel(
            name='Match',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('replay_id', models.CharField(default=games.codes.new_id, max_length=12, unique=True)),
                ('kind', models.CharField(blank=True, choices=[('solo', 'solo'), ('private', 'private'), ('public', 'public'), ('matchmade', 'matchmade')], max_length=10)),
                ('origin', models.CharField(choices=[('played', 'Played'), ('imported', 'Imported'), ('practice', 'Practice')], default='played', max_length=10)),
                ('tie', models.CharField(choices=[('void', 'void'), ('carry', 'carry'), ('double', 'double')], max_length=10)),
                ('sweep', models.CharField(choices=[('points', 'points'), ('tricks', 'tricks')], max_length=10)),
                ('target', models.SmallIntegerField()),
                ('direction', models.CharField(choices=[('counterclockwise', 'counterclockwise'), ('clockwise', 'clockwise')], max_length=16)),
                ('rated', models.BooleanField(default=False)),
                ('unlisted', models.BooleanField(default=False)),
                ('hidden', models.BooleanField(default=False)),
                ('started_at', models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ('ended_at', models.DateTimeField(blank=True, null=True)),
                ('ending', models.CharField(blank=True, choices=[('won', 'won'), ('abandoned', 'abandoned'), ('stopped', 'stopped')], max_length=10)),
                ('score_0', models.IntegerField(default=0)),
                ('score_1', models.IntegerField(default=0)),
                ('winner', models.SmallIntegerField(blank=True, null=True)),
                ('sweeps_0', models.SmallIntegerField(default=0)),
                ('sweeps_1', models.SmallIntegerField(default=0)),
                ('with_bots', models.BooleanField(default=False)),
                ('played_on', models.DateField(blank=True, null=True)),
                ('importer', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='imports', to='games.player')),
                ('table', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='matches', to='games.table')),
            ],
            options={
                'verbose_name_plural': 'matches',
            },
        ),
        migrations.CreateModel(
            name='ChatLine',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=20)),
                ('seat', models.SmallIntegerField(null=True)),
                ('phrase', models.CharField(blank=True, max_length=20)),
                ('text', models.TextField(blank=True)),
                ('hidden', models.BooleanField(default=False)),
                ('created_at', models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='chat_lines', to='games.player')),
                ('table', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='chat_lines', to='games.table')),
            ],
        ),
        migrations.CreateModel(
            name='Review',
            fields=[
                ('match', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='review', serialize=False, to='games.match')),
                ('deals', models.JSONField(default=list)),
                ('cards_done', models.IntegerField(default=0)),
                ('cards', models.IntegerField()),
                ('due_at', models.DateTimeField(null=True)),
                ('attempts', models.SmallIntegerField(default=0)),
            ],
            options={
                'indexes': [models.Index(condition=models.Q(('due_at__isnull', False)), fields=['due_at'], name='review_due')],
            },
        ),
        migrations.CreateModel(
            name='Deal',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.SmallIntegerField()),
                ('dealer', models.SmallIntegerField()),
                ('hands', models.CharField(max_length=119)),
                ('turned', models.CharField(max_length=2)),
                ('played', models.CharField(blank=True, max_length=119)),
                ('by_bot', models.CharField(blank=True, max_length=119)),
                ('proof', models.JSONField(blank=True, null=True)),
                ('match', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='deals', to='games.match')),
            ],
            options={
                'ordering': ['number'],
                'constraints': [models.UniqueConstraint(fields=('match', 'number'), name='one_deal_of_each_number')],
            },
        ),
        migrations.CreateModel(
            name='Participant',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('seat', models.SmallIntegerField()),
                ('from_deal', models.SmallIntegerField(default=1)),
                ('name', models.CharField(blank=True, max_length=20)),
                ('bot', models.CharField(blank=True, max_length=10)),
                ('starter', models.BooleanField(default=False)),
                ('left', models.BooleanField(default=False)),
                ('name_key', models.TextField(blank=True, editable=False)),
                ('ended_at', models.DateTimeField(editable=False, null=True)),
                ('with_bots', models.BooleanField(default=False, editable=False)),
                ('with_sweep', models.BooleanField(default=False, editable=False)),
                ('match', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='participants', to='games.match')),
                ('player', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='participations', to='games.player')),
            ],
            options={
                'ordering': ['id'],
                'indexes': [models.Index(condition=models.Q(('ended_at__isnull', False)), fields=['name_key', 'ended_at', 'match', 'with_bots', 'with_sweep'], name='participant_by_name_key'), models.Index(condition=models.Q(('ended_at__isnull', False)), fields=['player', 'ended_at', 'match', 'with_bots', 'with_sweep'], name='participant_by_player')],
            },
        ),
        migrations.CreateModel(
            name='Membership',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('involved', models.BooleanField(default=False)),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='memberships', to='games.player')),
                ('table', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='memberships', to='games.table')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('table', 'player'), name='one_membership')],
            },
        ),
        migrations.AddIndex(
            model_name='match',
            index=models.Index(condition=models.Q(('ending', 'won'), ('hidden', False), ('origin', 'played'), ('unlisted', False)), fields=['ended_at', 'id', 'with_bots'], name='match_listed'),
        ),
        migrations.AddIndex(
            model_name='match',
            index=models.Index(condition=models.Q(('ending', 'won'), ('hidden', False), ('origin', 'played'), ('unlisted', False), ('with_bots', False)), fields=['ended_at', 'id'], name='match_of_people'),
        ),
        migrations.AddIndex(
            model_name='match',
            index=models.Index(condition=models.Q(('ending', 'won'), ('hidden', False), ('origin', 'played'), ('unlisted', False), models.Q(('sweeps_0__gt', 0), ('sweeps_1__gt', 0), _connector='OR')), fields=['ended_at', 'id', 'with_bots'], name='match_swept'),
        ),
    ]
