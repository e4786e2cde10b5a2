"""A referee for hero role-playing games."""
