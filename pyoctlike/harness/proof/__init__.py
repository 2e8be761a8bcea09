"""Translating a program to plain NumPy, and proving that the result does what the program does.

`reference` runs the Octave code and `replay` the written Python. Each leaves a `trace`, and
`differences` compares the two. `prover` writes, compares, repairs and reports.
"""
