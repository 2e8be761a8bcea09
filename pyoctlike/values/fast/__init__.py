"""The reads and writes that fill loops, for their common case."""
