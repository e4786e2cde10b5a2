"""Damage dice: how they are written, thrown and counted."""
