"""Settings that only read back, since they steer parts of Octave that are not here"""

from __future__ import annotations

from pyoctlike.library.arguments.reading import text_argument
from pyoctlike.library.arguments.settings import flag_setting, setting
from pyoctlike.library.define import Body, Result, builtin
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.values import OctaveError, Value, unsupported


class _Switches:
    crash_dumps_octave_core = sighup_dumps_octave_core = True
    sigquit_dumps_octave_core = sigterm_dumps_octave_core = True
    optimize_subsasgn_calls = True
    beep_on_error = debug_on_interrupt = history_save = suppress_verbose_help_message = False
    svd_driver = "gesvd"


def _switch(name: str, reason: str) -> tuple[str, Body, str]:
    def body(new: Value | None = None, scope: Value | None = None, *, nargout: int) -> Result:
        return flag_setting(state_of(_Switches), name, new, scope, nargout)

    return name, body, f"{name}(), {name}(new): a setting; {reason}."


_NO_DUMP = "no workspace is ever dumped"
crash_dumps_octave_core = builtin(*_switch("crash_dumps_octave_core", _NO_DUMP))
sighup_dumps_octave_core = builtin(*_switch("sighup_dumps_octave_core", _NO_DUMP))
sigquit_dumps_octave_core = builtin(*_switch("sigquit_dumps_octave_core", _NO_DUMP))
sigterm_dumps_octave_core = builtin(*_switch("sigterm_dumps_octave_core", _NO_DUMP))
optimize_subsasgn_calls = builtin(*_switch("optimize_subsasgn_calls", "no result depends on it"))
beep_on_error = builtin(*_switch("beep_on_error", "errors make no sound"))
debug_on_interrupt = builtin(*_switch("debug_on_interrupt", "an interrupt always ends the run"))
history_save = builtin(*_switch("history_save", "Octave's file of history is never written"))
suppress_verbose_help_message = builtin(*_switch("suppress_verbose_help_message", "help is brief"))


@builtin
def svd_driver(new: Value | None = None, scope: Value | None = None, *, nargout: int) -> Result:
    """svd_driver(), svd_driver("gesvd" | "gesdd"): a setting; pyoctlike chooses the routine."""
    name = None if new is None else text_argument(new, "svd_driver", "first argument")
    if name == "gejsv":
        raise unsupported('svd_driver "gejsv", which is more exact for tiny values,')
    if name not in (None, "gesvd", "gesdd"):
        raise OctaveError(f'svd_driver: value not allowed ("{name}")')
    return setting(state_of(_Switches), "svd_driver", name, scope, nargout)
