"""Matches that have ended: listed, watched, downloaded, imported and reviewed."""
