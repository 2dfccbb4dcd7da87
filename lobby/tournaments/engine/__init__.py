"""A tournament as plain data: its draws, its standings and every change to it. Needs no Django."""
