"""Compare the user's own program with real Octave, and find where it first goes wrong.

| Module | Job |
|---|---|
| `port`, `translation`, `asserting` | the checks: of ports, a translation, one call |
| `port_rows`, `whole_script`, `mapping` | one port's functions, its script, its mapping file |
| `reference`, `own_run`, `variations` | Octave's side, what stands in for it, and more calls |
| `program`, `stand_ins` | the user's files, their scratch copy, and silent plots |
| `sources` | .m text with recorders and probes put in, on the same lines |
| `calls`, `oracle` | the calls that a script made, and asking Octave to make one again |
| `port_files`, `loading` | what a port defines, and loading that without running its script |
| `finding`, `names`, `trial_limits` | which of its functions stand for a .m function |
| `styles`, `conventions`, `wirings` | the ways in which a function may want to be called |
| `style_search`, `convention_search`, `replaying` | finding the way that fits, and calling it |
| `solvers` | judging another solver by the objective |
| `run_translation` | running the translation |
| `matching`, `rounding`, `printed`, `verdicts` | whether results agree, or rounding parts them |
| `probe_log`, `first_divergence`, `causes` | the first variable that goes wrong, and why |
| `curves` | solvers' progress, to plot |
| `remote`, `reproduction` | work in the Python worker; failing calls kept to be made again |
"""
