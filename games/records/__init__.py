"""The match record, read and written, and the proof of a shuffle."""
