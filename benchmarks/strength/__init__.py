"""How strong, how quick and how well calibrated the bots are. docs/bots.md has the commands and the figures."""
