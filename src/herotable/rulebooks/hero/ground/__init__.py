"""Range, reach, sight and paths."""
