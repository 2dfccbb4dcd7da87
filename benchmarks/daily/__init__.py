"""Times the pages of the deals of the day, and of form, on a crowded site."""
