"""Mathematical functions that work element by element."""
