"""Bringing strangers together: the queue, the lobby, ratings and blocks."""
