"""Players: identity, nicknames, preferences, sanctions and rate limits."""
