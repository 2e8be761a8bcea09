"""Spellings that need no logic, such as `(matrix) scalar: np.linalg.det({0})`.

In the parentheses stands what each argument must be, and after them what the result is. Several
forms are separated by `; `, and the first that fits is taken.

An argument is a `scalar`, a `count`, `several` (a count that is surely above 1), a `vector` (or a
scalar, made 1-D), a `matrix` (or anything smaller, made 2-D), an `array` of any form, a `row`, a
`column`, a `table` (a true matrix), a `real` matrix, a `pair` of numbers, a `text`, a `char`, a
`cell`, or a literal such as `0` or `'econ'`. The result is a form, or `same` as the first argument
that is no scalar, or as the `last`. It may have a class, or `kept`; or else it is float or complex.
Several outputs are separated by commas.
"""

from __future__ import annotations

import re

from pyoctlike.backends.numpy.code import Code, fill
from pyoctlike.backends.numpy.conversion import count, countable, flat, matrix
from pyoctlike.backends.numpy.kinds import COLUMN, CUBE, INT, MATRIX, ROW, TEXT, Form, Kind, widest
from pyoctlike.backends.numpy.spellings.call import Call

_FORM = re.compile(r"\((.*?)\) ([\w ,]+): (.*)")


def _fitted(wanted: str, code: Code) -> Code | None:
    kind = code.kind
    if not wanted.isalpha():
        return code if str(code.known) == wanted.strip("'") else None
    if wanted in ("text", "char", "cell"):
        is_fit = kind.of == ("cell" if wanted == "cell" else "str")
        return code if is_fit and (wanted != "char" or kind.is_scalar) else None
    if not kind.is_number and kind.of != "shape":
        return None
    if wanted in ("scalar", "count"):
        return (count if wanted == "count" else countable)(code) if kind.is_scalar else None
    if wanted == "several":
        return code if kind == INT and (code.least or 0) > 1 else None
    if wanted == "vector":
        return flat(countable(code)) if kind.is_scalar or kind.is_vector else None
    if wanted == "pair":
        return countable(code) if kind.length == 2 and kind.is_vector else None
    if wanted == "real" and kind.of == "complex":
        return None
    if wanted in ("matrix", "real"):
        return matrix(countable(code)) if kind.form is not CUBE else None
    forms = {"row": ROW, "column": COLUMN, "table": MATRIX, "array": kind.form}
    return countable(code) if forms[wanted] is kind.form else None


def _result(words: list[str], given: list[Code]) -> Kind:
    if words == ["text"]:
        return TEXT
    classes = [each.kind.of for each in given if each.kind.is_number]
    of = words[0] if len(words) > 1 else widest("float", *classes)
    if of == "kept":
        of = widest("int", *classes)
    if words[-1] == "last":
        return Kind(of, [each for each in given if each.kind.of != "str"][-1].kind.form)
    if words[-1] != "same":
        return Kind(of, Form[words[-1].upper()])
    arrays = [each.kind.form for each in given if not each.kind.is_scalar]
    return Kind(of, arrays[0] if arrays else given[0].kind.form)


def apply(call: Call, spelling: str) -> Code:
    for form in spelling.split("; "):
        match = _FORM.fullmatch(form)
        assert match is not None, form
        wanted = match[1].split(", ") if match[1] else []
        results = match[2].split(", ")
        if len(wanted) != len(call.arguments) or len(results) != max(call.count, 1):
            continue
        parts = [
            code for pair in zip(wanted, call.arguments, strict=True) if (code := _fitted(*pair))
        ]
        if len(parts) < len(wanted):
            continue
        kinds = tuple(_result(each.split(), call.arguments) for each in results)
        kind, template = kinds[0], match[3]
        if call.gave_complex and kind.of == "float":
            continue
        if kind.is_scalar and match[2].endswith("same") and "vector" in wanted:
            kind = kind.shaped(ROW)
        for at, part in enumerate(parts):
            if template.count(f"{{{at}}}") > 1:
                parts[at] = call.context.named(part, "values", call.nodes[at])
        # NumPy may give a view of what it is given, and the template does not say.
        views = frozenset().union(*(each.views for each in parts if _MAY_VIEW.search(template)))
        return Code(
            fill(template, kind, *parts).raw, kind, views=views, outputs=kinds if kinds[1:] else ()
        )
    raise call.unspelled()


_MAY_VIEW = re.compile(r"^\{0\}(\[.*\]|\.T)?$|^np\.(flip|rot90|real|imag|diag\b|squeeze)")
