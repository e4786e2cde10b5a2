"""Saved tables: their history, their seats, and what each seat may see."""
