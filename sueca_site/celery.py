"""The Celery app, which runs background jobs in a cluster. docker-compose.yml has its commands."""

import gc
import os
import sys
from contextlib import suppress
from datetime import datetime
from typing import Any

from celery import Celery, bootsteps, signals
from celery.schedules import schedstate, schedule
from kombu import Connection
from redis import RedisError

from games import bots
from games.runtime.queues import CLOCK_QUEUE, SLOW_QUEUE, redis

from . import environment
from .ops import liveness

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sueca_site.settings")
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")  # they would slow every restart, and `migrate` runs them

if environment.REDIS_URL is None:
    sys.exit("sueca: workers and beat are for a cluster. Set DATABASE_URL and REDIS_URL, or just run `sueca serve`.")

_LONGEST_QUEUE = 2000


class EverySecond(schedule):
    def is_due(self, last_run_at: datetime) -> schedstate:
        """After the clock is set back, Celery would wait until it had caught up."""
        return schedstate(True, 1) if last_run_at > self.now() else super().is_due(last_run_at)


app = Celery("sueca", include=["games.clock.tasks"])
app.set_default()
app.conf.update(
    broker_url=environment.REDIS_URL,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    broker_channel_error_retry=True,
    broker_transport_options={
        # The sweep makes up for a lost task in a second, so Redis need not keep a copy of each for an hour.
        "ack_emulation": False,
        "max_retries": 0,
        "priority_steps": [0],
        "socket_connect_timeout": 2,
        "socket_timeout": 5,
        "socket_keepalive": True,
        "health_check_interval": 3,
    },
    task_default_queue=CLOCK_QUEUE,
    task_ignore_result=True,
    task_publish_retry=False,
    worker_cancel_long_running_tasks_on_connection_loss=True,
    worker_disable_rate_limits=True,
    worker_enable_prefetch_count_reduction=False,
    worker_enable_remote_control=False,
    beat_scheduler="celery.beat:Scheduler",  # keeps no file for a kill to corrupt
    beat_schedule={"sweep": {"task": "sueca.sweep", "schedule": EverySecond(1.0)}},
    CELERY_DB_REUSE_MAX=sys.maxsize,  # `with_database` closes a connection when it breaks
)


class QuickReconnect(Connection):
    """Celery would wait ever longer, up to 30 s, before looking for Redis again."""

    def ensure_connection(self, *args: Any, **kwargs: Any) -> Any:
        return super().ensure_connection(*args, **{**kwargs, "interval_start": 1, "interval_step": 0})


class Heartbeat(bootsteps.StartStopStep):
    """Reports that the worker is alive. It runs on the loop that fetches tasks, so a long task does not stop it."""

    requires = ("celery.worker.consumer.tasks:Tasks",)
    _timer: Any = None

    def start(self, parent: Any) -> None:
        parts = [liveness.WORKERS[queue.name] for queue in parent.task_consumer.queues]
        liveness.show(*parts)
        self._timer = parent.timer.call_repeatedly(1, liveness.show, parts)

    def stop(self, parent: Any) -> None:
        if self._timer:
            self._timer.cancel()


app.amqp.Connection = QuickReconnect
app.steps["consumer"].add(Heartbeat)


@signals.setup_logging.connect
def _keep_djangos_logging(**_: Any) -> None:
    """Any receiver stops Celery from replacing the formatter that blanks secrets."""


@signals.worker_init.connect
def _warm_up(**_: Any) -> None:
    from .ops import metrics  # its models need Django to have started

    metrics.serve(whole_site=False)
    bots.warm_up()
    gc.freeze()


@signals.after_task_publish.connect(sender="sueca.sweep")
def _after_beat(**_: Any) -> None:
    liveness.show(liveness.BEAT)
    with suppress(RedisError):
        for queue in (CLOCK_QUEUE, SLOW_QUEUE):
            # A worker that was away for a day must not start with a day of stale tasks.
            redis().ltrim(queue, 0, _LONGEST_QUEUE - 1)
