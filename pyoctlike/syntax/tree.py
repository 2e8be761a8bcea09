"""The tree that the parser builds. Nodes compare by identity, so passes can key tables on them."""

from __future__ import annotations

from dataclasses import dataclass, field

# Expressions


@dataclass(slots=True, eq=False)
class Expression:
    line: int = field(default=0, kw_only=True)
    column: int = field(default=0, kw_only=True)


@dataclass(slots=True, eq=False)
class Number(Expression):
    """`1e3`, `2i`, `0xFF`. Hexadecimal and binary literals name their `integer_class`."""

    text: str
    value: float | int
    imaginary: bool = False
    integer_class: str | None = None


@dataclass(slots=True, eq=False)
class String(Expression):
    """`value` has doubled quotes and, if double-quoted, escapes resolved.

    Bytes that are not UTF-8, such as "\\200", are surrogate escapes.
    """

    value: str
    double_quoted: bool = False


@dataclass(slots=True, eq=False)
class Name(Expression):
    name: str


@dataclass(slots=True, eq=False)
class Colon(Expression):
    """A lone `:` in an index."""


@dataclass(slots=True, eq=False)
class End(Expression):
    """`end` in an index."""


@dataclass(slots=True, eq=False)
class Ignored(Expression):
    """`~` among the targets of an assignment."""


@dataclass(slots=True, eq=False)
class Group(Expression):
    """Parentheses that the author wrote."""

    inner: Expression


@dataclass(slots=True, eq=False)
class Range(Expression):
    start: Expression
    step: Expression | None
    stop: Expression


@dataclass(slots=True, eq=False)
class Unary(Expression):
    """`operator` is one of `- + ! ' .'`; `~` is stored as `!`."""

    operator: str
    operand: Expression


@dataclass(slots=True, eq=False)
class Binary(Expression):
    """`operator` is one of `+ - * / \\ ^ .* ./ .\\ .^ == != < <= > >= & | && ||`.

    Other spellings (`.+`, `.-`, `**`, `.**`, `~=`) are stored as these.
    """

    operator: str
    left: Expression
    right: Expression


@dataclass(slots=True, eq=False)
class Index(Expression):
    """`base(...)` or `base{...}`. Command syntax, `hold on`, is an Index of Strings."""

    base: Expression
    arguments: list[Expression]
    braces: bool = False


@dataclass(slots=True, eq=False)
class Field(Expression):
    """`base.name`, or `base.(name)` where `name` is an expression."""

    base: Expression
    name: str | Expression


@dataclass(slots=True, eq=False)
class Brackets(Expression):
    """`[a b; c d]`, or `{a b; c d}` if `is_cell`. Rows with no elements are left out."""

    rows: list[list[Expression]]
    is_cell: bool = False


@dataclass(slots=True, eq=False)
class NumberTable(Expression):
    """Long brackets of plain numbers and names, as written. `parse` makes these only on request.

    `names` has each name once. If there are any, the rows are equally long.
    """

    rows: list[list[str]]
    names: list[Name]


@dataclass(slots=True, eq=False)
class AnonymousFunction(Expression):
    """`@(x, ~) body`; an ignored parameter is `~`."""

    parameters: list[str]
    body: Expression
    defaults: dict[str, Expression] = field(default_factory=dict)


@dataclass(slots=True, eq=False)
class FunctionHandle(Expression):
    name: str


@dataclass(slots=True, eq=False)
class Superclass(Expression):
    """`name@class_name`, always the base of an Index: a parent's method or constructor."""

    name: str
    class_name: str


@dataclass(slots=True, eq=False)
class ClassQuery(Expression):
    """`?name`."""

    name: str


@dataclass(slots=True, eq=False)
class Assignment(Expression):
    """`target = value`, or `target += value` with `operator` "+".

    `x++` and `++x` are `x += 1`; `is_increment` marks them, `yields_old` the postfix form.
    """

    target: Expression
    value: Expression
    operator: str | None = None
    is_increment: bool = False
    yields_old: bool = False


@dataclass(slots=True, eq=False)
class MultipleAssignment(Expression):
    """`[a, ~, b(2)] = value`."""

    targets: list[Expression]
    value: Expression


# Statements


@dataclass(slots=True, eq=False)
class Statement:
    """`comments` were on the statement's own lines (for a block, its first line), less markers."""

    line: int = field(default=0, kw_only=True)
    last_line: int = field(default=0, kw_only=True)
    comments: list[str] = field(default_factory=list, kw_only=True)


Block = list[Statement]


@dataclass(slots=True, eq=False)
class Comment(Statement):
    """One line that holds only a comment: all that follows its first `%` or `#`.

    Each line inside `%{ ... %}` is one of these, and so is a comment after a block's `end`.
    """

    text: str


@dataclass(slots=True, eq=False)
class Blank(Statement):
    """One empty line."""


@dataclass(slots=True, eq=False)
class Evaluate(Statement):
    """An expression or assignment; `echo` unless a semicolon ends it."""

    expression: Expression
    echo: bool


@dataclass(slots=True, eq=False)
class Clause(Statement):
    """One arm of an `if` or `switch`; `else` and `otherwise` have no test."""

    test: Expression | None
    body: Block


@dataclass(slots=True, eq=False)
class If(Statement):
    clauses: list[Clause]


@dataclass(slots=True, eq=False)
class Switch(Statement):
    """Comments before the first case join `comments`. `otherwise` is the last clause."""

    subject: Expression
    clauses: list[Clause]


@dataclass(slots=True, eq=False)
class For(Statement):
    """`for target = values`, also `parfor`; `for [target, key] = values` walks a struct."""

    target: Expression
    values: Expression
    body: Block
    key: Expression | None = None


@dataclass(slots=True, eq=False)
class While(Statement):
    test: Expression
    body: Block


@dataclass(slots=True, eq=False)
class DoUntil(Statement):
    body: Block
    test: Expression


@dataclass(slots=True, eq=False)
class Try(Statement):
    body: Block
    error_name: Name | None
    handler: Block


@dataclass(slots=True, eq=False)
class UnwindProtect(Statement):
    body: Block
    cleanup: Block


@dataclass(slots=True, eq=False)
class Jump(Statement):
    """`keyword` is break, continue or return."""

    keyword: str


@dataclass(slots=True, eq=False)
class Declare(Statement):
    """`keyword` is global or persistent; each name may have a first value."""

    keyword: str
    names: list[tuple[str, Expression | None]]


@dataclass(slots=True, eq=False)
class Function(Statement):
    """An ignored parameter is `~`. `defaults` holds Octave's `function f(x = 1)`."""

    name: str
    parameters: list[str]
    outputs: list[str]
    body: Block
    defaults: dict[str, Expression] = field(default_factory=dict)


@dataclass(slots=True, eq=False)
class Member(Statement):
    """A property, an event, an enumerated name, or a method that is only declared."""

    name: str
    default: Expression | None = None
    has_validation: bool = False


@dataclass(slots=True, eq=False)
class Section(Statement):
    """`keyword` is properties, methods, events or enumeration. It holds Members and Functions."""

    keyword: str
    attributes: dict[str, Expression]
    body: Block


@dataclass(slots=True, eq=False)
class Classdef(Statement):
    """`body` holds its Sections."""

    name: str
    attributes: dict[str, Expression]
    superclasses: list[str]
    body: Block


@dataclass(slots=True, eq=False)
class Unsupported(Statement):
    """Valid Octave that has no translation, such as a classdef; `what` names it."""

    what: str


@dataclass(slots=True, eq=False)
class File:
    """A function file is one whose first statement, comments aside, defines a function."""

    body: Block
    is_function_file: bool
    # The names that are used with command syntax outside any function, which no variable may have.
    commands: list[str] = field(default_factory=list)
    # The class that the file defines. In `body`, an Unsupported stands for it.
    classdef: Classdef | None = None
