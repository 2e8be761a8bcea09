"""A whole program: which functions it calls with what, and one text for each of them.

A function is first written for each signature. Where the texts differ, its parameters are widened
a step at a time, and as a last step it is written once for each text.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from contextlib import suppress
from typing import NamedTuple

from pyoctlike.backends.numpy import bodies
from pyoctlike.backends.numpy.context import Closure, Signature, Target, Written
from pyoctlike.backends.numpy.facts import Finder, Observations, Repairs, Source
from pyoctlike.backends.numpy.files import Files
from pyoctlike.backends.numpy.kinds import (
    BOOL,
    COLUMN,
    FLOAT,
    MATRIX,
    NONE,
    OPAQUE,
    ROW,
    SCALAR,
    VECTOR,
    Form,
    Kind,
    NoPart,
    NotPlain,
    join,
    join_all,
)
from pyoctlike.backends.numpy.names import python_name
from pyoctlike.backends.numpy.variables import Variable
from pyoctlike.syntax import tree as t

AS_CALLED, CLASSES, VECTORS, MATRICES, APART = range(5)
# The signature under which a handle is noted where it is made.
MENTIONED = (NONE,)
_MOST_ROUNDS = 24
_MOST_DEPTH = 40


class Plan(NamedTuple):
    """How to call a function: the kinds that it is `passed` and `gives`.

    `narrow` is what it would give if it were written for this caller alone.
    """

    name: str
    passed: Signature
    gives: tuple[Kind, ...]
    narrow: tuple[Kind, ...]
    returns_argument: bool
    written: Written


# A call that a body made, and all that its text took from the answer.
Question = tuple[Target, Signature, object]


class Program(Files):
    def __init__(
        self, scripts: Sequence[Source], find: Finder, observations: Observations, repairs: Repairs
    ) -> None:
        super().__init__(scripts, find, observations)
        self.repairs = repairs
        self.mains: dict[Source, Written | str] = {}
        # The texts of each function that is called, by their names.
        self.functions: dict[t.Function, dict[str, Written]] = {}
        # Those that `pkg load` names, in order.
        self.packages: dict[str, None] = {}
        # The library's functions that are given a matrix and no dimension.
        self.may_turn: set[str] = set()
        self.failures: dict[t.Function, str] = {}
        self.globals: dict[str, Kind] = {}
        self._assigned_globals: dict[str, Kind] = {}
        self._global_variables: dict[str, Variable] = {}
        # The global variables that live in the module of functions.
        self.shared_globals: set[str] = set()
        self._levels: dict[Target, int] = {}
        self._signatures: dict[Target, list[Signature]] = {}
        self._variants: dict[tuple[Target, Signature], int] = {}
        self._lambdas: dict[Closure, Written] = {}
        self._lambda_sources: dict[t.AnonymousFunction, Source] = {}
        self._written: dict[Hashable, Written | NotPlain] = {}
        self._guesses: dict[Hashable, Written] = {}
        self._recursive: set[Hashable] = set()
        # What the last pass over each body that is being written has asked, innermost last.
        self._questions: list[list[Question]] = [[]]
        self._earlier: dict[Hashable, tuple[Written, list[Question], object]] = {}
        for _ in range(_MOST_ROUNDS):
            if not self._round():
                return
        self.mains = dict.fromkeys(scripts, "the kinds of its functions' arguments do not settle")
        self.functions = {}

    def is_widened(self, function: t.Function) -> bool:
        return CLASSES < self._levels.get(function, AS_CALLED) < APART

    def called_by(self, written: Written) -> list[Written]:
        """It, and all that it can reach."""
        found, seen = [written], set()
        for each in found:
            for target, _ in each.calls:
                if target not in seen:
                    seen.add(target)
                    if isinstance(target, Closure):
                        found += filter(None, [self._lambdas.get(target)])
                    else:
                        found += self.functions.get(target, {}).values()
        return found

    def _state(self) -> object:
        lambdas = {key: each.expression for key, each in self._lambdas.items()}
        signatures = {key: set(each) for key, each in self._signatures.items()}
        uses = [each.facts() for each in self._global_variables.values()], len(self.shared_globals)
        levels = dict(self._levels), dict(self._variants)
        return lambdas, signatures, levels, self.globals, uses, len(self.tested_fields)

    def _round(self) -> bool:
        """Writes everything, and says whether it learned anything."""
        before = self._state()
        self._written, self._assigned_globals, self.failures = {}, {}, {}
        for script in self.scripts:
            try:
                if script.path in self.repairs.scripts:
                    raise NoPart(self.repairs.scripts[script.path])
                self.mains[script] = bodies.write_script(self, script)
            except NotPlain as why:
                self.mains[script] = str(why)
        reached = self._reached()
        is_steady = all(
            set(self._signatures.get(key, ())) == set(each) for key, each in reached.items()
        )
        self.functions, self._lambdas = {}, {}
        for target, plans in reached.items():
            texts = list(dict.fromkeys(_text(each.written) for each in plans.values()))
            level = self._level(target)
            if isinstance(target, Closure):
                self._lambdas[target] = next(iter(plans.values())).written
            else:
                self.functions[target] = {each.name: each.written for each in plans.values()}
            if level == APART:
                for signature, each in plans.items():
                    self._variants[target, signature] = texts.index(_text(each.written))
            elif len(texts) > 1 and (is_steady or level == AS_CALLED):
                self._levels[target] = level + 1
        self._signatures = {target: list(plans) for target, plans in reached.items()}
        self.globals = self._assigned_globals
        return self._state() != before

    def _level(self, target: Target) -> int:
        level = self._levels.get(target, AS_CALLED)
        return APART if level > CLASSES and target in self.repairs.apart else level

    def _reached(self) -> dict[Target, dict[Signature, Plan]]:
        reached: dict[Target, dict[Signature, Plan]] = {}
        waiting = [each for each in self.mains.values() if isinstance(each, Written)][::-1]
        mentioned: list[Target] = []
        while waiting or mentioned:
            if waiting:
                found = waiting.pop().calls
            else:
                target = mentioned.pop()
                found = [] if target in reached else [(target, self._likely_signature(target))]
            for target, signature in found:
                if signature == MENTIONED:
                    mentioned.append(target)
                elif signature not in reached.get(target, {}):
                    try:
                        plan = self.plan(target, signature)
                    except NotPlain:
                        continue
                    reached.setdefault(target, {})[signature] = plan
                    waiting.append(plan.written)
        return reached

    def _likely_signature(self, target: Target) -> Signature:
        """For a handle that nothing calls."""
        parameters = (target.node if isinstance(target, Closure) else target).parameters
        return (FLOAT,) * len(parameters)

    def start_pass(self) -> None:
        self._questions[-1] = []

    def plan(self, target: Target, signature: Signature) -> Plan:
        answer: object = None
        try:
            plan = self._plan(target, signature)
            answer = (plan[:-1], plan.written.shares_parts, plan.written.repeats_output)
            return plan
        finally:
            self._questions[-1].append((target, signature, answer))

    def _still_holds(self, questions: list[Question]) -> bool:
        for target, signature, answer in questions:
            with suppress(NotPlain):
                self.plan(target, signature)
            if self._questions[-1][-1][2] != answer:
                return False
        return True

    def _rewritten(
        self,
        key: Hashable,
        target: t.Function,
        signature: Signature,
        name: str,
        entry: dict[int, str],
    ) -> Written:
        """An earlier round's text stands if all that it was written from is as it was."""
        setting = self.fewest_arguments(target), len(self.tested_fields)
        written, questions, before = self._earlier.pop(key, (None, [], None))
        if written is None or before != setting or not self._still_holds(questions):
            written = bodies.write_function(self, target, signature, name, entry)
        has_lambdas = any(isinstance(each, Closure) for each, _ in written.calls)
        if not (has_lambdas or self._assigned_globals or self._recursive):
            self._earlier[key] = written, list(self._questions[-1]), setting
        return written

    def _plan(self, target: Target, signature: Signature) -> Plan:
        level = self._level(target)
        if level == APART and isinstance(target, Closure):
            raise NotPlain("an anonymous function is called with different kinds of argument")
        others = [*self._signatures.get(target, ()), signature]
        wide, passed, entry = _widened(signature, others, level, isinstance(target, Closure))
        variant = self._variants.get((target, signature), 0) if level == APART else 0
        name = self.name_of(target) + (f"_{variant + 1}" if variant else "")
        try:
            written = self._write(target, wide, name, entry)
        except NotPlain:
            if AS_CALLED < level < APART:
                self._levels[target] = APART
            raise
        narrow = written.outputs
        if wide != signature and level > CLASSES:
            with suppress(NotPlain):
                narrow = self._write(target, signature, name, {}).outputs
        narrow = narrow if len(narrow) == len(written.outputs) else written.outputs
        return Plan(name, passed, written.outputs, narrow, written.returns_argument, written)

    def _write(
        self, target: Target, signature: Signature, name: str, entry: dict[int, str]
    ) -> Written:
        key = (target, signature, name, tuple(entry.items()))
        if key in self._guesses:
            self._recursive.add(key)
            return self._guesses[key]
        if key not in self._written:
            self._questions.append([])
            try:
                self._written[key] = self._attempt(key, target, signature, name, entry)
            except NotPlain as why:
                if isinstance(target, Closure):
                    self._written[key] = why
                else:
                    self.failures[target] = str(why)
                    self._written[key] = NotPlain(f"{target.name} is not plain ({why})")
            finally:
                self._guesses.pop(key, None)
                self._questions.pop()
        result = self._written[key]
        if isinstance(result, NotPlain):
            raise type(result)(*result.args)
        return result

    def _attempt(
        self, key: Hashable, target: Target, signature: Signature, name: str, entry: dict[int, str]
    ) -> Written:
        if isinstance(target, Closure):
            return bodies.write_lambda(self, target, self._lambda_sources[target.node], signature)
        if target in self.repairs.functions:
            raise NoPart(self.repairs.functions[target])
        if len(self._guesses) > _MOST_DEPTH:
            raise NoPart("it calls itself with ever other kinds of argument")
        # A function that calls itself starts from the narrowest guess at what it gives.
        guess = Written(outputs=(BOOL,) * len(target.outputs), returns_argument=True)
        for _ in range(6):
            self._guesses[key], known = guess, set(self._written)
            written = self._rewritten(key, target, signature, name, entry)
            if key not in self._recursive or written.outputs == guess.outputs:
                return written
            self._written = {each: self._written[each] for each in known}
            guess = Written(outputs=written.outputs, returns_argument=True)
        raise NoPart("what it gives does not settle")

    def lambda_body(self, closure: Closure, source: Source) -> Written:
        """As the last round's calls needed it."""
        self._lambda_sources[closure.node] = source
        if self._level(closure) == APART:
            raise NotPlain("an anonymous function is called with different kinds of argument")
        return self._lambdas.get(closure) or Written(expression="NotImplemented")

    def fewest_arguments(self, function: t.Function) -> int:
        counts = [len(each) for each in self._signatures.get(function, ())]
        return min(*counts, self.first_optional(function), len(function.parameters))

    def global_kind(self, name: str) -> Kind:
        kind = join(self.globals.get(name, NONE), self._assigned_globals.get(name, NONE))
        return (BOOL if kind == NONE else kind)._replace(may_be_none=True)

    def global_variable(self, name: str) -> Variable:
        if name not in self._global_variables:
            variable = self._global_variables[name] = Variable(name, name)
            variable.is_borrowed = variable.shares_parts = True
        return self._global_variables[name]

    def global_spelling(self, name: str, source: Source) -> str:
        is_elsewhere = name in self.shared_globals and source in self.scripts
        return "functions." * is_elsewhere + python_name(name)

    def note_global(self, name: str, kind: Kind) -> Kind:
        self._assigned_globals[name] = join(self._assigned_globals.get(name, NONE), kind)
        return self.global_kind(name)


def _text(written: Written) -> str:
    """Without the name, which differs once a function is written apart."""
    return written.expression or "\n".join(written.lines.texts).partition("(")[2]


def _widened(
    signature: Signature, others: list[Signature], level: int, is_lambda: bool
) -> tuple[Signature, Signature, dict[int, str]]:
    """The kinds that the body is written for, those that are passed, and what lies between."""
    if level in (AS_CALLED, APART):
        return signature, signature, {}
    wide, passed, entry = [], [], {}
    for at in range(max(map(len, others)) if not is_lambda else len(signature)):
        kinds = [each[at] for each in others if at < len(each)]
        is_flat = level <= VECTORS and any(each.form is VECTOR for each in kinds)
        common, own = join_all(kinds, is_flat), signature[at] if at < len(signature) else None
        kind = sent = common if own is None or common != OPAQUE else own
        if common.is_number:
            forms = {each.form for each in kinds if each.is_number}
            form = _form(
                own.form if own and own.is_number else common.form, forms, common.form, level
            )
            kind = sent = common._replace(
                form=form, length=common.length if form is common.form else None
            )
            if not is_lambda and VECTOR not in forms and (template := _entry(forms, form, level)):
                entry[at] = template
                if own and not (own.form is COLUMN and ROW in forms and form is MATRIX):
                    sent = kind._replace(form=own.form)
                if own and own.form is COLUMN and form is MATRIX and "atleast" in template:
                    sent = kind
        wide.append(kind)
        passed.append(sent)
    return tuple(wide), tuple(passed[: len(signature)]), entry


def _form(own: Form, forms: set[Form], common: Form, level: int) -> Form:
    if level == CLASSES:
        return own
    if level == VECTORS and forms <= {SCALAR, ROW, COLUMN} and common is MATRIX:
        return COLUMN if own is SCALAR else own
    return common


def _entry(forms: set[Form], form: Form, level: int) -> str | None:
    """How the function widens a parameter itself, so that callers need not."""
    if level == CLASSES or len(forms) == 1:
        return None
    if form in (ROW, COLUMN):
        return "np.atleast_1d({0})" if SCALAR in forms else None
    if forms == {COLUMN, MATRIX}:
        return "np.reshape({0}, (len({0}), -1))"
    return "np.atleast_2d({0})" if forms <= {SCALAR, ROW, COLUMN, MATRIX} else None
