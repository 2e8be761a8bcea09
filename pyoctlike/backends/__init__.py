"""Each back end turns the resolved tree into one kind of code."""
