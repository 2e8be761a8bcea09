"""Run the tests that come with the installed Octave. None of them is kept here.

| Module | Job |
|---|---|
| `installation` | ask Octave which functions it has, and where their tests are |
| `selection` | which function a block tests, and whether it can count |
| `running` | run blocks on either side, and say whether each held |
| `gaps` | the list of blocks that are known to fail |
| `suite` | the report |
"""
