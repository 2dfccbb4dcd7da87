"""How work moves about a running site: threads, queues, events, repeated requests and metrics."""
