"""Errors, warnings and assertions."""
