"""Compare the user's own program with real Octave, and find where it first goes wrong.

| Module | Job |
|---|---|
| `port`, `translation`, `asserting` | the checks: of a port, a translation, one call |
| `program`, `stand_ins` | the user's files, their scratch copy, and silent plots |
| `sources` | .m text with recorders and probes put in, on the same lines |
| `calls`, `oracle` | the calls that a script made, and asking Octave to make one again |
| `modules`, `styles`, `replaying`, `style_search` | finding a port's functions, and calling them |
| `run_translation` | running the translation |
| `matching`, `rounding`, `printed`, `verdicts` | whether results agree, or rounding parts them |
| `probe_log`, `first_divergence`, `causes` | the first variable that goes wrong, and why |
| `curves` | solvers' progress, to plot |
| `remote`, `reproduction` | work in the Python worker; failing calls kept to be made again |
"""
