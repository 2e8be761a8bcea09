"""Functions that look at, or act on, the running program."""
