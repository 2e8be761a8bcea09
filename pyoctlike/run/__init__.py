"""Running Octave code: translating it, caching that, binding its names and executing it."""
