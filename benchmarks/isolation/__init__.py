"""What one visitor, or one slow part, does to everyone else."""
