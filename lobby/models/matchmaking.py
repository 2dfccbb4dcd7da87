"""The queue, ratings and blocks."""
