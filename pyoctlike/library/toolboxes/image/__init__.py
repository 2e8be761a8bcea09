"""Part of the image package."""
