"""What a host needs to run the site: health, logs and the move to a cluster."""
