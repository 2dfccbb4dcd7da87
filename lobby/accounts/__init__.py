"""Optional accounts, profiles, and what a player may do with their own data."""
