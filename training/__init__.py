"""Self-play training of the bots' network. README.md has the commands and the design."""
