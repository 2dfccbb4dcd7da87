"""The pages for players and onlookers."""
