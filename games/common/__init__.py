"""Helpers that know nothing of Sueca."""
