"""A live table: its state, what its policy allows, the actions that change it, and what each reader may see."""
