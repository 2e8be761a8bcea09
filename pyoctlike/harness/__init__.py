"""Run the same code in real Octave and in Python, compare what each did, and report.

| Module | Job |
|---|---|
| `jobs`, `snapshot` | what is asked of a side, and its answer, in terms that belong to neither |
| `processes` | run batches of jobs in a supervised process |
| `octave_worker`, `driver/`, `python_worker` | those processes |
| `comparison` | how two answers differ |
| `recording` | Octave's answers, kept on disk |
| `cases`, `conformance` | the cases in conformance/, and their verdicts |
| `octave_tests/` | the tests that come with the installed Octave, and their verdicts |
| `check/` | the user's own program and port, and their verdicts |
| `report`, `formats`, `listings`, `charts` | the verdicts as data, as text, and as a page |
"""
