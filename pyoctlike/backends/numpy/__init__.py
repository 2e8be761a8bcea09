"""From the tree, and what one run observed, to plain NumPy. `harness.proof` checks the result."""
