"""Par: what `club` takes from a person's seat with the same cards. Form: their average against it."""
