"""Rules ask and drivers answer. Nothing here knows any game."""
