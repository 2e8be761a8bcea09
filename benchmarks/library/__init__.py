"""Every library function beside Octave's: `python -m benchmarks.library [PATTERN]`.

Both sides run the same Octave text. `calls.txt` says how a function is called, on the variables
of `sweep_inputs.m`; a function that is not there gets the first template that Octave accepts.
"""
