"""How Hero Designer spells each kind of power."""
