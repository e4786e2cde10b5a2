"""Building a character on a phone, within a table's budget and caps, and growing it with experience."""
