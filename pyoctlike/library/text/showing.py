"""Showing values"""

from __future__ import annotations

from typing import Any

from pyoctlike.library.arguments.reading import integer_argument, text_argument
from pyoctlike.library.arguments.settings import flag_setting, setting
from pyoctlike.library.define import Result, builtin, command
from pyoctlike.library.text.printing import stream_argument
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.runtime.output import write
from pyoctlike.runtime.statements import display_plainly
from pyoctlike.values import OctaveError, Value, unsupported
from pyoctlike.values.display import disp_text, settings
from pyoctlike.values.display.numbers import RAW_NOTATIONS
from pyoctlike.values.instances import overload

_PRECISIONS = {"short": (5, 5), "long": (16, 8)}
_SWITCHES = {
    "compact": ("is_compact", True),
    "loose": ("is_compact", False),
    "uppercase": ("is_uppercase", True),
    "lowercase": ("is_uppercase", False),
}
_LEFT_OUT = ("+", "free", "none", "eng")


@command(keeps_sparse=True, effects="outside", traits="quoting", numpy="disp disp")
def disp(x: Value, *, nargout: int) -> str | None:
    """disp(x), s = disp(x): prints a value without its name, or gives that text."""
    if nargout:
        return disp_text(x)
    write(disp_text(x))
    return None


@command(keeps_sparse=True, effects="outside")
def fdisp(fid: Value, x: Value) -> None:
    """fdisp(fid, x): as `disp`, to a file."""
    stream_argument(fid, "fdisp").write_text(disp_text(x))


@command(keeps_sparse=True, effects="outside", traits="naming quoting", numpy="disp display")
def display(x: Value, name: Value | None = None) -> None:
    """display(x): prints a value, with its name if it is a variable."""
    if name is not None:
        display_plainly(text_argument(name, "display"), x)
    elif method := overload("disp", [x]):
        method(x, nargout=0)
    else:
        write(disp_text(x))


@command(numpy="nothing")
def format_(*options: Value, nargout: int) -> Result:
    """format short, long, shorte, longe, shortg, longg, bank, rat, hex, bit: how numbers print.

    `format compact` and `format loose` set the spacing.

    `[style, spacing, case] = format()` gives the present settings.
    """
    if nargout:
        spacing = "compact" if settings().is_compact else "loose"
        return settings().style, spacing, "uppercase" if settings().is_uppercase else "lowercase"
    words = [text_argument(option, "format").lower() for option in options] or ["default"]
    changes: dict[str, Any] = {}
    while words:
        word = words.pop(0)
        if word in _PRECISIONS and words[:1] in (["e"], ["g"], ["eng"]):
            word += words.pop(0)
        if word == "default":
            changes.update(is_compact=False, is_uppercase=False)
            word = "short"
        changes.update(_format_changes(word))
    vars(settings()).update(changes)
    return None


def _format_changes(word: str) -> dict[str, Any]:
    if word in _SWITCHES:
        return dict([_SWITCHES[word]])
    if word in ("bank", *RAW_NOTATIONS):
        return {"style": word, "notation": word}
    if word == "rat":
        from pyoctlike.library.whole_numbers.rationals import fraction_text

        return {"style": word, "notation": word, "fraction_text": fraction_text}
    length = next((each for each in _PRECISIONS if word.startswith(each)), "")
    notation = word.removeprefix(length)
    if notation in _LEFT_OUT:
        raise unsupported(f"format {word}")
    if not length or notation not in ("", "e", "g"):
        raise OctaveError(f"format: unrecognized format state '{word}'")
    double, single = _PRECISIONS[length]
    return {"style": word, "notation": notation, "precision": double, "single_precision": single}


@builtin
def output_precision(
    digits: Value | None = None, scope: Value | None = None, *, nargout: int
) -> Result:
    """output_precision(), output_precision(n): how many significant digits numbers print with."""
    count = None if digits is None else integer_argument(digits, "output_precision")
    if count is not None:
        if not 1 <= count <= 16:
            bound = "greater than 1" if count < 1 else "less than or equal to 16"
            raise OctaveError(f"output_precision: arg must be {bound}")
        setting(settings(), "single_precision", count, scope, 0)
    return setting(settings(), "precision", count, scope, nargout)


@builtin
def struct_levels_to_print(
    levels: Value | None = None, scope: Value | None = None, *, nargout: int
) -> Result:
    """struct_levels_to_print(), struct_levels_to_print(n): how deep nested structs print."""
    count = None if levels is None else integer_argument(levels, "struct_levels_to_print")
    return setting(settings(), "struct_levels", count, scope, nargout)


@builtin
def split_long_rows(
    flag: Value | None = None, scope: Value | None = None, *, nargout: int
) -> Result:
    """split_long_rows(), split_long_rows(flag): whether wide matrices print in pieces."""
    return flag_setting(settings(), "splits_long_rows", flag, scope, nargout)


@builtin
def print_empty_dimensions(
    flag: Value | None = None, scope: Value | None = None, *, nargout: int
) -> Result:
    """print_empty_dimensions(), print_empty_dimensions(flag): whether empties print their size."""
    return flag_setting(settings(), "shows_empty_dimensions", flag, scope, nargout)


class _Pager:
    """As in Octave without a prompt, these are kept and have no effect."""

    is_on = is_immediate = False


@command(numpy="nothing")
def more(state: Value | None = None) -> None:
    """more on, more off: sets `page_screen_output`; output is never paged."""
    if state is not None and text_argument(state, "more") not in ("on", "off"):
        raise OctaveError('more: argument must be "on" or "off"')
    pager = state_of(_Pager)
    pager.is_on = not pager.is_on if state is None else str(state) == "on"


@builtin
def page_screen_output(
    flag: Value | None = None, scope: Value | None = None, *, nargout: int
) -> Result:
    """page_screen_output(), page_screen_output(flag): a setting; output is never paged."""
    return flag_setting(state_of(_Pager), "is_on", flag, scope, nargout)


@builtin
def page_output_immediately(
    flag: Value | None = None, scope: Value | None = None, *, nargout: int
) -> Result:
    """page_output_immediately(), page_output_immediately(flag): a setting; there is no pager."""
    return flag_setting(state_of(_Pager), "is_immediate", flag, scope, nargout)
