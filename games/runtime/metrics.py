"""What a process counts as it works. `sueca_site.ops.metrics` serves it, and docs/reference/running.md lists it."""

from prometheus_client import Counter, Gauge, Histogram

_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)

SOCKETS = Gauge("sueca_sockets", "Open sockets")
CARDS = Counter("sueca_cards", "Cards stored", ["by"])
CARD_SECONDS = Histogram("sueca_card_seconds", "From reading a person's card until it is stored", buckets=_SECONDS)
CLOCK_LATENESS = Histogram("sueca_clock_lateness_seconds", "How late a table's duty was done", buckets=_SECONDS)
WAITING = Gauge("sueca_waiting", "Requests and sockets that wait for a place", ["queue"])
TURNED_AWAY = Counter("sueca_turned_away", "Requests and sockets that would have waited too long", ["queue"])
PUSHES = Counter("sueca_pushes", "Attempts to hand an alert to a push service", ["outcome"])
