"""The host's page: the first admin, the address for phones, the site's health and its backups."""
