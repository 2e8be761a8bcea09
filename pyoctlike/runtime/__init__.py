"""What a running Octave program keeps: search path, variables, functions and output."""
