"""What is plugged in where: the kinds of table and of notification, the clock's jobs, hooks and signals."""

from datetime import timedelta

from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db.models.signals import post_migrate, pre_delete

from games import clock
from games.clock import Job, periodic, sweep
from games.clock.jobs import retry_what_is_due
from games.coach import reviews, turns
from games.coach.par import judging
from games.coach.puzzles import own
from games.coach.puzzles.views import PlayingOut
from games.models import Player
from games.replays.practice import TryingAgain
from games.sockets import presence
from games.tables import hooks, jobs, line, pars, policy, recovery, renaming, store
from games.tables.actions import guards
from lobby import clock_changes, retention
from lobby.accounts import merging, results, signals, throttling
from lobby.daily import attempts, days, field
from lobby.matchmaking import alerts as online_alerts
from lobby.matchmaking import avoiding, listing, matcher, ratings, tickets
from lobby.matchmaking.tables import MATCHMADE, Queue
from lobby.moderation import group, leavers, notifications, players, site_wide
from lobby.notifications import outbox, pushing, switches
from lobby.tables import calls, evening_alerts, members, turn_alerts
from lobby.tables import switches as family_switches
from lobby.tables.results import match_played
from lobby.tournaments import alerts as tournament_alerts
from lobby.tournaments import starts
from lobby.tournaments import switches as tournament_switches
from lobby.tournaments.online import collecting, supervising
from lobby.tournaments.online.tables import DUPLICATE, TOURNAMENT
from lobby.tournaments.online_encounters import SUPERVISE
from lobby.tournaments.purpose import TournamentPurpose

from .host import lan

HOURLY = timedelta(hours=1)

POLICIES = (
    policy.SOLO,
    policy.PRIVATE,
    policy.PUBLIC,
    MATCHMADE,
    line.SECOND,
    attempts.DAILY,
    attempts.DAILY_PRACTICE,
    TOURNAMENT,
    DUPLICATE,
)

NOTIFICATIONS = (
    notifications.DECISION,
    notifications.TAKEN_BACK,
    site_wide.SITE_NOTICE,
    site_wide.RESTART,
    online_alerts.PARTNER_WAITING,
    online_alerts.PARTNER_LEFT,
    online_alerts.SOMEONE_WAITING,
    calls.CALL,
    evening_alerts.EVENING,
    turn_alerts.YOUR_TURN,
    tournament_alerts.READY,
    tournament_alerts.SOON,
    tournament_alerts.MOVED,
    tournament_alerts.TO_CONFIRM,
)

JOBS = (
    Job(sweep.SWEEP, sweep.sweep),
    Job(store.TICK, jobs.tick, on_set_aside=store.set_aside, on_retry=recovery.try_again),
    Job(turns.REVIEW, reviews.review_a_slice, slow=True),
    Job(pars.PAR, judging.judge_and_store, slow=True),
    Job(renaming.RENAME, renaming.rename_everywhere, slow=True),
    periodic("leases", presence.expire_leases),
    periodic("tables", jobs.wake_overdue_tables),
    periodic("reviews", reviews.wake_overdue_reviews, every=timedelta(seconds=10)),
    periodic("own puzzles", own.examine_next, every=timedelta(seconds=10), slow=True),
    periodic("failures", retry_what_is_due, every=timedelta(seconds=20)),
    periodic("receipts", retention.clear_receipts, every=timedelta(minutes=1), slow=True),
    periodic("pars", judging.wake_overdue_pars, every=timedelta(seconds=10)),
    Job(merging.RECHECK, merging.recheck),
    Job(line.KEEP_IN_STEP, line.keep_in_step),
    periodic("second tables", line.keep_all_in_step, every=timedelta(seconds=30), slow=True),
    Job(days.FIELD, field.bring_up_to_date, slow=True),
    periodic("days", days.keep_days_coming, every=timedelta(minutes=1), slow=True),
    periodic("days' fields", field.wake_days_behind, every=timedelta(minutes=1)),
    periodic("late attempts", attempts.close_late_attempts, every=timedelta(minutes=1), slow=True),
    periodic("queue", matcher.seat_everyone),
    periodic("tickets", tickets.drop_forgotten_tickets, every=timedelta(minutes=1)),
    periodic("sign-in attempts", throttling.drop_old_attempts, every=timedelta(minutes=10), slow=True),
    Job(SUPERVISE, supervising.supervise),
    Job(supervising.PLAY_OUT, supervising.play_out, slow=True),
    Job(collecting.COLLECT, collecting.collect_if_small),
    Job(collecting.COLLECT_LARGE, collecting.collect, slow=True),
    periodic("online encounters", supervising.wake_due),
    periodic("tournament starts", starts.pass_due_starts, every=timedelta(seconds=30), slow=True),
    periodic("online results", collecting.wake_overdue, every=timedelta(seconds=10)),
    Job(outbox.PUSH, pushing.send_due),
    periodic("pushes", pushing.wake_overdue),
    periodic("calls", calls.send_planned, every=timedelta(seconds=5)),
    periodic("turns", turn_alerts.call_those_not_looking, every=timedelta(seconds=3), slow=True),
    periodic("encounters", starts.remind_pairs, every=timedelta(minutes=10), slow=True),
    periodic("evenings", evening_alerts.remind, every=timedelta(minutes=1), slow=True),
    periodic("cleanup", retention.clear_tables_and_guests, every=HOURLY, slow=True),
    periodic("tournaments", retention.clear_tournaments, every=HOURLY, slow=True),
    periodic("moderation", retention.clear_moderation, every=HOURLY, slow=True),
    periodic("lan address", lan.keep_following, every=timedelta(seconds=10), slow=True),
    periodic("future times", clock_changes.bring_back_future_times, every=HOURLY, after_break=True),
)


def require_may_join_strangers(player: Player, address: str) -> None:
    if player.program:
        raise guards.friends_only()
    leavers.require_not_barred(player)
    players.require_address_not_banned(address)


HOOKS = hooks.Hooks(
    require_matches_allowed=site_wide.require_matches_allowed,
    require_may_join_strangers=require_may_join_strangers,
    is_kept_apart=avoiding.is_kept_apart,
    line=line.HOOKS,
    members=hooks.MemberHooks(
        seat=members.seat,
        require_one_place=members.require_one_place,
        renamed=members.renamed,
        first_to_sit=calls.plan,
        match_played=match_played,
    ),
    seat_abandoned=leavers.count_walkout,
    match_ended=[results.note_outcomes, ratings.rate_match],
    table_changed=[listing.announce, line.table_changed],
    purposes=[Queue(), line.SecondTable(), TryingAgain(), PlayingOut(), attempts.Daily(), TournamentPurpose()],
)


def install() -> None:
    policy.install(*POLICIES)
    outbox.install(*NOTIFICATIONS)
    switches.install(family_switches.subjects, tournament_switches.subjects, online_alerts.subjects)
    clock.install(*JOBS)
    hooks.install(HOOKS)
    user_logged_in.connect(signals.keep_the_guest)
    user_logged_out.connect(signals.end_the_sockets_rights)
    pre_delete.connect(signals.erase_traces, sender=Player)
    post_migrate.connect(group.after_migration)
