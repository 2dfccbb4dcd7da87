"""The Celery app, which wakes the clock in a cluster."""

import os

from celery import Celery

from . import environment

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sueca_site.settings")

app = Celery("sueca", include=["games.clock.tasks"])
app.set_default()
app.conf.update(
    broker_url=environment.REDIS_URL,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    task_default_queue="clock",
    task_ignore_result=True,
    task_publish_retry=False,  # the sweep makes up for a lost task
    worker_hijack_root_logger=False,
    beat_schedule={"sweep": {"task": "sueca.sweep", "schedule": 1.0, "options": {"expires": 3}}},
)
