"""Expressions, for their values and for their truth."""

from __future__ import annotations

from dataclasses import replace

from pyoctlike.backends.literals import is_whole_literal, number_text
from pyoctlike.backends.numpy import calls, fallback, indexing, lists, operators
from pyoctlike.backends.numpy.code import Code, fill, grouped, integer, string, truth_value
from pyoctlike.backends.numpy.context import Context
from pyoctlike.backends.numpy.conversion import ONE, countable, matrix, numeric, scalar
from pyoctlike.backends.numpy.dtypes import may_be_integers
from pyoctlike.backends.numpy.kinds import (
    BOOL,
    COLUMN,
    FLOAT,
    ONE_BY_FORM,
    ROW,
    SCALAR,
    Kind,
    NoPart,
    NotPlain,
)
from pyoctlike.backends.numpy.names import python_name
from pyoctlike.backends.numpy.signatures import counts_outputs
from pyoctlike.syntax import tree as t
from pyoctlike.syntax.traversal import called_name, ungrouped


def value(context: Context, node: t.Expression) -> Code:
    """Its one value. The smallest part that has no plain form falls back."""
    node, marks = ungrouped(node), context.marks()
    try:
        return calls.first_output(outputs(context, node, 1))
    except NoPart:
        raise
    except NotPlain as why:
        context.undo(marks)
        return fallback.expression(context, node, why)


def outputs(
    context: Context, node: t.Expression, count: int, used: frozenset[int] | None = None
) -> list[Code]:
    """Either a code for each output, or one code that gives them all."""
    node = ungrouped(node)
    name = called_name(node)
    arguments = node.arguments if type(node) is t.Index else []
    if name is not None and not context.is_variable(name.name):
        return calls.by_name(context, name.name, node, arguments, count, used)
    if type(node) is t.Index:
        base = context.value(node.base)
        if base.kind.of == "handle" and not node.braces:
            return calls.by_handle(context, base, node, list(map(context.value, arguments)), count)
        picks = indexing.subscripts(context, base, arguments)
        return [(indexing.contents if node.braces else indexing.index)(base, picks)]
    return [_single(context, node)]


def _single(context: Context, node: t.Expression) -> Code:
    match node:
        case t.Name():
            return _variable(context, node.name)
        case t.Number():
            return _number(node)
        case t.String():
            if not node.value.isascii() and any("\udc80" <= c <= "\udcff" for c in node.value):
                raise NotPlain("a text holds bytes that are not UTF-8")
            return string(node.value)
        case t.End() if context.ends:
            return context.ends[-1]()
        case t.Range():
            start, step = context.value(node.start), context.value(node.step) if node.step else None
            return operators.colon(start, step, context.value(node.stop))
        case t.Unary():
            return _unary(context, node)
        case t.Binary():
            return _binary(context, node)
        case t.Field():
            seen = context.seen(node)
            name = node.name if isinstance(node.name, str) else context.value(node.name)
            return indexing.field(context.value(node.base), name, not (seen and seen.is_list))
        case t.Brackets():
            return lists.bracketed(context, node)
        case t.AnonymousFunction():
            return calls.closure(context, node)
        case t.FunctionHandle():
            return calls.handle(context, node.name)
    raise NotPlain("an assignment is used as a value")


def _variable(context: Context, name: str) -> Code:
    """It may be held as a matrix for the sake of other uses, and yet be a vector here."""
    here = context.variables.kind_here(name)
    if here == ONE_BY_FORM:
        return ONE
    code = context.read(name) or Code(python_name(name), BOOL)
    if here.is_number and code.kind.is_number and not here.may_be_blank:
        code = code.as_kind(code.kind._replace(may_be_blank=False))
    is_narrower = here.form in (SCALAR, ROW, COLUMN) and here.form is not code.kind.form
    if not (here.is_number and code.kind.is_number and is_narrower) or here.may_be_blank:
        return code
    return calls.narrowed(code, here)


def _number(node: t.Number) -> Code:
    if node.integer_class:
        raise NotPlain("Octave's integers saturate")
    if node.imaginary:
        return Code(f"{number_text(node).lower()}j", Kind("complex"))
    if is_whole_literal(node):
        return integer(int(node.value))
    return Code(number_text(node).lower().replace("e+", "e"), FLOAT, known=float(node.value))


def _unary(context: Context, node: t.Unary) -> Code:
    operand = context.value(node.operand)
    if node.operator == "!":
        return operators.inverted(operand)
    if node.operator in ("'", ".'"):
        return operators.transpose(operand, node.operator == "'")
    return operators.negated(operand) if node.operator == "-" else countable(operand)


def _binary(context: Context, node: t.Binary) -> Code:
    if node.operator in ("&&", "||"):
        return _either(context, node, is_value=True)
    if counted := _argument_test(context, node):
        return counted
    a, b = (_operand(context, each) for each in (node.left, node.right))
    return binary(context, node, node.operator, a, b)


def _operand(context: Context, node: t.Expression) -> Code:
    """An array that always had one element is taken as a number, if nothing else will fit."""
    node, code = ungrouped(node), context.value(node)
    if not context.has_misfit or not code.kind.is_number:
        return code
    keys = (context.variables.reaching or {}).get(node.name, ()) if type(node) is t.Name else [node]
    found = [seen for key in keys if (seen := context.program.observations.seen.get(key))]
    return scalar(code) if found and all(each.type.is_scalar for each in found) else code


def binary(context: Context, node: t.Expression, symbol: str, a: Code, b: Code) -> Code:
    seen = context.seen(node)
    if symbol in operators.COMPARISONS:
        return operators.compare(symbol, a, b)
    if symbol in ("&", "|"):
        return operators.logical(symbol, a, b)
    if symbol in ("+", "-"):
        return operators.add(a, b, 1 if symbol == "+" else -1)
    if symbol in ("*", ".*"):
        return (operators.product if symbol == "*" else operators.times)(a, b)
    if symbol not in ("./", ".^"):
        a, b = numeric(a), numeric(b)
    if symbol == ".\\" or (symbol == "\\" and a.kind.is_scalar):
        symbol, a, b = "./", b, a
    if symbol == "./" or (symbol == "/" and b.kind.is_scalar):
        return operators.divide(a, b, context.may_divide_by_zero)
    if symbol in ("\\", "/"):
        side = node if type(node) is not t.Binary else node.left if symbol == "\\" else node.right
        divisor = context.seen(ungrouped(side))
        is_square = divisor is not None and divisor.is_square
        if symbol == "\\":
            return operators.solve(a, b, is_square)
        a, b = operators.transpose(a, False), operators.transpose(b, False)
        return operators.transpose(operators.solve(b, a, is_square), False)
    if symbol == ".^" or (a.kind.is_scalar and b.kind.is_scalar):
        if a.kind.is_scalar and a.kind.of in ("int", "float") and context.may_divide_by_zero:
            a = fill("np.float64({0})", FLOAT, a)
        elif a.kind == FLOAT and b.kind.of == "int" and b.whole is None and b.least is None:
            # A caller may give an integer, whose powers NumPy wraps around or refuses.
            if a.is_given or may_be_integers(a.text, context.variables.floats_in(a.text)):
                a = fill("float({0})", FLOAT, a)
        return operators.power(a, b, seen is not None and seen.type.may_be_complex)
    if b.kind.of != "int" or not b.kind.is_scalar:
        raise NotPlain("a matrix is raised to a power that may not be whole")
    a = matrix(a)
    return fill("np.linalg.matrix_power({0}, {1})", a.kind, a, b)


def _argument_test(context: Context, node: t.Binary) -> Code | None:
    """`nargin < 2` asks whether a parameter is None. A function always gives all its outputs."""
    left, right, function = ungrouped(node.left), ungrouped(node.right), context.function
    if function is None or type(left) is not t.Name or type(right) is not t.Number:
        return None
    if context.is_variable(left.name) or node.operator not in operators.COMPARISONS:
        return None
    if left.name == "nargout" and not counts_outputs(function):
        return truth_value(operators.COMPARISONS[node.operator](len(function.outputs), right.value))
    if left.name != "nargin" or "varargin" in function.parameters:
        return None

    def has(count: int) -> Code:
        if not 0 < count <= len(function.parameters):
            return truth_value(count <= 0)
        return calls.is_given(context, function.parameters[count - 1])

    count = int(right.value)
    if node.operator in ("==", "!="):
        exact = _joined("and", has(count), operators.opposite(has(count + 1)))
        return exact if node.operator == "==" else operators.opposite(exact)
    given = has(count + (node.operator in (">", "<=")))
    return given if node.operator[0] == ">" else operators.opposite(given)


def _joined(word: str, left: Code, right: Code) -> Code:
    neutral = word == "and"
    if isinstance(left.known, bool):
        return right if left.known is neutral else left
    if right.known is neutral:
        return left
    sides = [grouped(each.text) if word == "or" else each.text for each in (left, right)]
    return fill(f"{{0}} {word} {{1}}", BOOL, *sides)


def _either(context: Context, node: t.Binary, is_value: bool = False) -> Code:
    word = "and" if node.operator[0] == "&" else "or"
    left = truth(context, node.left, is_value)
    if left.known is (word == "or"):
        return left
    with context.in_place():
        right = truth(context, node.right, is_value)
    is_decided = right.known is (word == "or") and context.is_pure(node.left)
    return right if is_decided else _joined(word, left, right)


def truth(context: Context, node: t.Expression, is_value: bool = False) -> Code:
    """As a condition. If it `is_value`, it is a real bool, and not only true or false."""
    node, marks = ungrouped(node), context.marks()
    try:
        return _truth(context, node, is_value)
    except NoPart:
        raise
    except NotPlain as why:
        context.undo(marks)
        return fallback.condition(context, node, why)


def _truth(context: Context, node: t.Expression, is_value: bool) -> Code:
    if type(node) is t.Binary and node.operator in ("&&", "||"):
        return _either(context, node, is_value)
    if type(node) is t.Binary and node.operator in ("&", "|") and not is_value:
        marks = context.marks()
        sides = [context.value(node.left), context.value(node.right)]
        context.undo(marks)
        if all(each.kind.is_scalar for each in sides):
            return _either(context, node)
    if type(node) is t.Binary and node.operator == "==" and type(node.right) is t.String:
        marks, text = context.marks(), context.value(node.left)
        if text.kind.of == "str" and not text.kind.is_scalar and len(node.right.value) == 1:
            return fill("set({0}) == {{1}}", BOOL, text, string(node.right.value))
        if text.kind.of == "str" and len(set(node.right.value)) > 1:
            return fill("{0} == {1}", BOOL, text, string(node.right.value))
        context.undo(marks)
    code = calls.as_condition(context, node) or context.value(node)
    if code.kind.of == "file":
        return truth_value(True)
    if isinstance(code.known, int | float):
        return truth_value(bool(code.known))
    if code.kind.of == "str" and not code.kind.is_scalar:
        return fill('{0} != ""', BOOL, code)
    code = numeric(code)
    if code.kind.of == "bool" and code.kind.is_scalar:
        return code
    if code.kind.is_scalar:
        return fill("{0} != 0", BOOL, code) if is_value else Code(code.text, BOOL)
    if code.kind.length:
        return fill("np.all({0})", BOOL, code)
    # An empty array is false in Octave, though all its elements are true.
    code = context.named(replace(code, variable=None), "test", node)
    return fill("np.size({0}) > 0 and np.all({0})", BOOL, code)
