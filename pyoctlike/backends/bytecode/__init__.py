"""The resolved tree as Python's own syntax tree, compiled: what `run`, `eval` and `mfiles` execute.

The code depends on nothing but its own source text. A variable holds a bare float or one of our
values, and nothing is assumed about which: types only choose among spellings that are all right.
`runtime.compiled` has the helpers that the code calls, whose names start with an underscore.
"""
