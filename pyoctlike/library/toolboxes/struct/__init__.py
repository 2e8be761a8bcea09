"""Part of the struct package."""
