"""pyoctlike beside Octave: `python -m benchmarks [--octave COMMAND ...] [PATTERN]`.

To add workloads, put a module in `benchmarks/workloads/` with a list `WORKLOADS` of `Workload`s.
"""
