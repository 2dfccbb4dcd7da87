"""How much one heavy visitor, or one slow service, delays everyone else."""
