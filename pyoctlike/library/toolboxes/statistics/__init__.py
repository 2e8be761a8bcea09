"""Part of the statistics package."""
