"""Compiling translated Python so that 1x1 doubles stay bare floats.

The text that `translate` writes keeps numbers in a float subclass, whose operators are Python
functions. Before that text is executed, each operation is rewritten to test for bare floats
and to fall back on what the text says. Every variable then holds a bare float or one of our
values; nothing is assumed about which.
"""
