"""Puzzles: one seat's view, the tricks so far, and "which card?". docs/puzzles.md describes them."""
