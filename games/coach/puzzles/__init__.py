"""Puzzles: one seat's view, the tricks so far, and "which card?". docs/reference/puzzles.md describes them."""
