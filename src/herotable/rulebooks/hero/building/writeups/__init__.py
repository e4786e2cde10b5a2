"""Characters as the text that people paste, and the way back."""
