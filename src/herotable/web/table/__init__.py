"""The pages of one seat at a table."""
