"""Prometheus metrics, on a port of their own that no visitor can reach."""

import logging
from collections.abc import Iterator

from django.conf import settings
from django.db import Error, connection
from django.db.models import Count
from prometheus_client import REGISTRY, start_http_server
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from redis import RedisError

from games.clock import embedded
from games.models import Failure, Table
from games.runtime.queues import CLOCK_QUEUE, SLOW_QUEUE, redis

logger = logging.getLogger(__name__)


class SiteCollector(Collector):
    """Site-wide figures, read at each scrape. Every web process gives the same ones."""

    def describe(self) -> Iterator[Metric]:
        """Without this method, registering the collector would run `collect`."""
        return iter(())

    def collect(self) -> Iterator[Metric]:
        try:
            live = Table.objects.filter(live=True).values_list("kind").annotate(Count("id"))
            yield _gauge("sueca_tables", "Tables with one of their people connected", "kind", dict(live))
            set_aside = Failure.objects.exclude(retry_at=None).count()
            yield GaugeMetricFamily("sueca_set_aside", "Tables and jobs that are set aside", set_aside)
            yield _gauge("sueca_queue_depth", "Jobs that are due and wait for a worker", "queue", _depths())
        except (Error, RedisError) as error:
            logger.warning("The site's metrics could not be read (%s)", type(error).__name__)
        finally:
            connection.close()  # each scrape has a thread of its own


def serve(*, whole_site: bool) -> None:
    """Serve the metrics, if an address is set. Raises OSError if it cannot be listened on."""
    if settings.METRICS_ADDRESS:
        if whole_site:
            REGISTRY.register(SiteCollector())
        host, port = settings.METRICS_ADDRESS
        start_http_server(port, host)


def _depths() -> dict[str, int]:
    if settings.CLUSTER:
        return {queue: redis().llen(queue) for queue in (CLOCK_QUEUE, SLOW_QUEUE)}
    return {CLOCK_QUEUE: embedded.waiting(slow=False), SLOW_QUEUE: embedded.waiting(slow=True)}


def _gauge(name: str, meaning: str, label: str, values: dict[str, int]) -> Metric:
    gauge = GaugeMetricFamily(name, meaning, labels=[label])
    for key, value in values.items():
        gauge.add_metric([key], value)
    return gauge
