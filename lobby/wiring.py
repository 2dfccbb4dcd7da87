"""All that this app has the clock do, hears of, and answers for a table; and its kinds of table."""

from datetime import timedelta

from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db.models.signals import post_migrate, pre_delete

from games import clock
from games.clock import Job, chore
from games.coach.puzzles.views import PlayingOut
from games.models import Player
from games.replays.practice import TryingAgain
from games.tables import hooks, policy

from . import clock_changes, retention
from .accounts import merging, results, signals, throttling
from .daily import attempts, days, field
from .matchmaking import avoiding, listing, matcher, ratings, tickets
from .matchmaking.tables import MATCHMADE, Queue
from .moderation import group, leavers, players, site_wide
from .tables import people, rotating, scorebook, second_table
from .tournaments.online import attending, collecting
from .tournaments.online.tables import DUPLICATE, TOURNAMENT
from .tournaments.opener import TournamentOpener
from .tournaments.sittings import ATTEND

HOURLY = timedelta(hours=1)

POLICIES = (
    MATCHMADE,
    second_table.SECOND,
    attempts.DAILY,
    attempts.DAILY_PRACTICE,
    TOURNAMENT,
    DUPLICATE,
)

JOBS = (
    Job(merging.RECHECK, merging.recheck),
    Job(second_table.KEEP_IN_STEP, second_table.keep_in_step),
    chore("second tables", second_table.keep_all_in_step, every=timedelta(seconds=30), slow=True),
    Job(scorebook.COPY, scorebook.renew_copy, slow=True),
    Job(days.FIELD, field.bring_up_to_date, slow=True),
    chore("days", days.keep_days_coming, every=timedelta(minutes=1), slow=True),
    chore("days' fields", field.wake_days_behind, every=timedelta(minutes=1)),
    chore("late attempts", attempts.close_late_attempts, every=timedelta(minutes=1), slow=True),
    chore("queue", matcher.seat_everyone),
    chore("tickets", tickets.drop_forgotten_tickets, every=timedelta(minutes=1)),
    chore("sign-in attempts", throttling.drop_old_attempts, every=timedelta(minutes=10), slow=True),
    Job(ATTEND, attending.attend),
    Job(attending.PLAY_OUT, attending.play_out, slow=True),
    Job(collecting.COLLECT, collecting.collect_if_small),
    Job(collecting.COLLECT_LARGE, collecting.collect, slow=True),
    chore("sittings", attending.wake_due),
    chore("played sittings", collecting.wake_overdue, every=timedelta(seconds=10)),
    chore("cleanup", retention.clear_tables_and_guests, every=HOURLY, slow=True),
    chore("tournaments", retention.clear_tournaments, every=HOURLY, slow=True),
    chore("moderation", retention.clear_moderation, every=HOURLY, slow=True),
    chore("future times", clock_changes.bring_back_future_times, every=HOURLY, after_break=True),
)


def require_may_join_strangers(player: Player, address: str) -> None:
    leavers.require_not_barred(player)
    players.require_address_not_banned(address)


HOOKS = hooks.Hooks(
    require_matches_allowed=site_wide.require_matches_allowed,
    require_may_join_strangers=require_may_join_strangers,
    is_kept_apart=avoiding.is_kept_apart,
    rotate=rotating.rotate,
    seat_handed_over=people.note_handover,
    seat_abandoned=leavers.count_walkout,
    match_ended=[results.note_outcomes, ratings.rate_match, scorebook.match_ended],
    table_changed=[listing.announce, second_table.table_changed],
    openers=[Queue(), second_table.SecondTable(), TryingAgain(), PlayingOut(), attempts.Daily(), TournamentOpener()],
)


def install() -> None:
    policy.install(*POLICIES)
    clock.install(*JOBS)
    hooks.install(HOOKS)
    user_logged_in.connect(signals.keep_the_guest)
    user_logged_out.connect(signals.end_the_sockets_rights)
    pre_delete.connect(signals.erase_traces, sender=Player)
    post_migrate.connect(group.after_migration)
