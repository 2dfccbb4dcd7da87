import django.db.models.deletion
import django.utils.timezone
import games.codes
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0007_private_matches'),
        ('lobby', '0006_outbox'),
    ]

    operations = [
        migrations.AlterField(
            model_name='decision',
            name='kind',
            field=models.CharField(choices=[('dismiss', 'Case dismissed'), ('warn', 'Warning'), ('mute', 'Mute'), ('ban', 'Ban'), ('ban_address', 'Address ban'), ('reset_name', 'Nickname reset'), ('hide_line', 'Message hidden'), ('hide_replay', 'Replay hidden'), ('hide_tournament', 'Tournament hidden'), ('remove', 'Removed from a table'), ('close_table', 'Table closed'), ('retry_table', 'Table tried again'), ('reset_table', 'Table reset'), ('revoke_invite', 'Invite revoked'), ('clear_words', "Table's name and pinned line cleared"), ('make_owner', 'Made an owner of a table'), ('notice', 'Site notice'), ('stop', 'New matches stopped'), ('warn_leaver', 'Leaver warned'), ('bar_leaver', 'Leaver kept out')], max_length=16),
        ),
        migrations.CreateModel(
            name='Member',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(blank=True, max_length=20)),
                ('owner', models.BooleanField(default=False)),
                ('known', models.BooleanField(default=False)),
                ('removed', models.BooleanField(default=False)),
                ('code', models.CharField(default=games.codes.new_secret, max_length=16, unique=True)),
                ('has_link', models.BooleanField(default=False)),
                ('coming_to', models.DateTimeField(null=True)),
                ('seen_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('joined_to', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='lobby.member')),
                ('table', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='members', to='games.table')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='MemberPlayer',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('member', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='players', to='lobby.member')),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='member_players', to='games.player')),
                ('table', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='games.table')),
            ],
        ),
        migrations.CreateModel(
            name='MemberRequest',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('agreed', models.JSONField(default=list)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('member', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='requests', to='lobby.member')),
                ('player', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='member_requests', to='games.player')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='SeasonResult',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('season', models.IntegerField()),
                ('real_cards', models.BooleanField(default=False)),
                ('counted', models.BooleanField(default=True)),
                ('played_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('seats', models.JSONField()),
                ('walked_out', models.JSONField(null=True)),
                ('winner', models.SmallIntegerField(null=True)),
                ('score_0', models.IntegerField()),
                ('score_1', models.IntegerField()),
                ('games_0', models.IntegerField()),
                ('games_1', models.IntegerField()),
                ('sweeps_0', models.SmallIntegerField(default=0)),
                ('sweeps_1', models.SmallIntegerField(default=0)),
                ('match', models.OneToOneField(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='games.match')),
                ('table', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='season_results', to='games.table')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.AddConstraint(
            model_name='memberplayer',
            constraint=models.UniqueConstraint(fields=('table', 'player'), name='one_member_each'),
        ),
        migrations.AddIndex(
            model_name='seasonresult',
            index=models.Index(fields=['table', 'season'], name='result_by_season'),
        ),
    ]
