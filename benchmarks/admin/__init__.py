"""How quick the moderators' pages are on a large site, and how soon a ban lands."""
