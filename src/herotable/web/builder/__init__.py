"""Building a character in points, on the screens that its rulebook declares."""
