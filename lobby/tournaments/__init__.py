"""Tournaments, with real cards or online. `engine` and `sheets` need no Django."""
