"""Everything that brings people to a table."""
