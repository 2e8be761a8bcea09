"""Part of the signal package."""
