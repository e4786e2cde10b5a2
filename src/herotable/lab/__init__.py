"""Exact odds, simulated fights and reports, from the rules that run the table."""
