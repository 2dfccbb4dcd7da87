"""How fast /replays/ answers on a large site: `python -m benchmarks.replays`."""
