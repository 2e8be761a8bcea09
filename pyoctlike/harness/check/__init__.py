"""Compare the user's own program with real Octave, and find where it first goes wrong.

| Module | Job |
|---|---|
| `port`, `translation`, `asserting` | the checks: of a port, a translation, one call |
| `program`, `stand_ins` | the user's files, their scratch copy, and silent plots |
| `sources` | .m text with recorders and probes put in, on the same lines |
| `calls`, `oracle` | the calls that a script made, and asking Octave to make one again |
| `modules`, `styles`, `replaying`, `trials` | finding a port's functions, and calling them |
| `engine` | running the translation |
| `matching`, `rounding`, `printed`, `verdicts` | whether results agree, or rounding parts them |
| `trails`, `locating`, `causes` | the first variable that goes wrong, and why |
| `curves` | solvers' progress, to plot |
| `remote`, `saved` | work done in the Python worker, and failing calls kept to be made again |
"""
