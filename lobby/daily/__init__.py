"""The deals of the day: the same eight for everyone, against par and the field. See docs/reference/daily.md."""
