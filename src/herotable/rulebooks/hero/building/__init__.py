"""Characters in points: what was bought, what it costs, and the sheet that it comes to."""
