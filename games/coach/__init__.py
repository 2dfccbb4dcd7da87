"""What the bots can teach a player: hints at the table, and reviews afterwards."""
