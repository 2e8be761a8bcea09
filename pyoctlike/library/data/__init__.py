"""Sums, extremes, sorting and sets."""
