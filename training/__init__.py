"""Self-play training of the bots' network. Run `python -m training` from the repository root."""
