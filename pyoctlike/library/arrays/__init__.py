"""Making, measuring and rearranging arrays."""
