"""Clocks and dates."""
