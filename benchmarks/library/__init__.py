"""Every library function beside Octave's: `python -m benchmarks.library [PATTERN]`.

Both sides run the same Octave text. `calls.txt` says how a function is called, on the variables
of `sweep_inputs.m`; a function that is not there gets the first template that Octave accepts.
The quickest of a few runs counts, so both sides gain from what they remember about a cell of
strings. Graphics, prompts, folders and the state of the session are not timed.
"""
