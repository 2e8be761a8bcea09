"""Part of the control package."""
