"""Telling players what has happened: the outbox, and its ways out."""
