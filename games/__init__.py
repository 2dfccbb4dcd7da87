"""Everything at a table."""
