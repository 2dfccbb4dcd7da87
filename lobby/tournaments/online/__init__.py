"""Playing a tournament's encounters at the site's own tables."""
