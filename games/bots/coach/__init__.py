"""Hints, the reasons for and against a card, and the review of a deal."""
