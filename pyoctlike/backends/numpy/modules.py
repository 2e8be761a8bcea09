"""The written files: each script with its `main`, and one module for the functions."""

from __future__ import annotations

import ast
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from textwrap import dedent

from pyoctlike.backends.lines import Lines
from pyoctlike.backends.literals import string_text
from pyoctlike.backends.numpy.context import Written
from pyoctlike.backends.numpy.facts import Source
from pyoctlike.backends.numpy.helpers import HELPERS
from pyoctlike.backends.numpy.names import OURS, STANDARD, THIRD_PARTY, python_name
from pyoctlike.backends.numpy.program import Program
from pyoctlike.values.taken_modules import TAKEN_MODULES

FUNCTIONS = "functions"


@dataclass
class Module:
    """`origins` has a number for each line, which `Program.origins` explains."""

    name: str
    text: str
    origins: list[int]
    script: Source | None = None
    # The functions that it defines, by their Python names.
    functions: list[str] = field(default_factory=list)


def module_name(script: Path) -> str:
    """A script named as a module that is imported would be imported in its place."""
    if not script.is_file():
        return "example"
    is_taken = script.stem in TAKEN_MODULES or script.stem in (FUNCTIONS, "PIL")
    return f"{script.stem}_" if is_taken else script.stem


def _free_names(bodies: Iterable[Lines]) -> set[str]:
    trees = (ast.parse("\n".join(each.texts)) for each in bodies)
    nodes = [node for tree in trees for node in ast.walk(tree)]
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    seeds = any(
        isinstance(node, ast.Attribute) and ast.unparse(node) == "rng.seed" for node in nodes
    )
    return names | {"OctaveRandom"} if seeds else names


def _with_helpers(bodies: list[Lines]) -> list[Lines]:
    made = {}
    for name, source in HELPERS.items():
        made[name] = Lines()
        for text in source.strip().split("\n"):
            made[name].raw(text)
    direct = _free_names(bodies) & HELPERS.keys()
    names = direct | (_free_names(made[each] for each in direct) & HELPERS.keys())
    helpers = [made[name] for name in sorted(names)]
    return helpers + bodies


def _assembled(
    bodies: list[Lines], imported: list[str], constants: list[str], summary: str = ""
) -> Lines:
    lines, bodies = Lines(), _with_helpers(bodies)
    names = _free_names(bodies) | {
        n.id for each in constants for n in ast.walk(ast.parse(each)) if isinstance(n, ast.Name)
    }
    if not any(each.startswith("rng = OctaveRandom") for each in constants):
        names.discard("OctaveRandom")
    if "HERE" in names:
        names.add("Path")
        constants = ["HERE = Path(__file__).parent", *constants]
    ours = [each for each in OURS if each in names]
    third = [text for name, text in THIRD_PARTY.items() if name in names]
    if ours:
        third.append(f"from pyoctlike import {', '.join(ours)}")
    groups = [
        [f'"""{summary}"""'] * bool(summary),
        [text for name, text in STANDARD.items() if name in names],
        sorted(third, key=lambda text: (text.startswith("from"), text.lower())),
        [f"import {FUNCTIONS}"] * (FUNCTIONS in names)
        + [f"from {FUNCTIONS} import {', '.join(imported)}"] * bool(imported),
        constants,
    ]
    for group in filter(None, groups):
        lines.gap(1)
        for text in group:
            lines.statement(text, 0)
    for body in bodies:
        lines.gap(2)
        lines.extend(body)
    lines.trim()
    return lines


def _module(name: str, lines: Lines, script: Source | None, functions: list[str]) -> Module:
    return Module(name, "\n".join(lines.texts) + "\n", lines.origins, script, functions)


def _main(script: Source, written: Written | str, shows: bool) -> Lines:
    lines = Lines()
    if isinstance(written, str):
        with lines.block("def main():", 0):
            name = script.path.name.replace("'", "''")
            code = f"source('{name}');" if script.path.is_file() else f"{script.text[3:]}\n;"
            call = f"run_octave({string_text(code)})"
            lines.statement(call, 0, [f" NOT PLAIN: {written}"])
        return lines
    lines.extend(written.lines)
    if shows:
        lines.gap(1)
        lines.raw("    plt.show()")
    return lines


def _draws(program: Program, written: Written | str) -> bool:
    found = [] if isinstance(written, str) else program.called_by(written)
    return any("plt" in _free_names([each.lines]) for each in found)


def snippet(program: Program, main: Written) -> str:
    """The one script's statements alone, after the imports and the functions that they need."""
    bodies = [each.lines for texts in program.functions.values() for each in texts.values()]
    statements = Lines()
    for text in dedent("\n".join(main.lines.texts[1:])).split("\n"):
        statements.raw(text)
    names = _free_names([*bodies, statements])
    constants = [_generator(names)] * ("rng" in names)
    return "\n".join(_assembled([*bodies, statements], [], constants).texts) + "\n"


def _generator(names: set[str]) -> str:
    return "rng = OctaveRandom()" if "OctaveRandom" in names else "rng = np.random.default_rng()"


def modules(program: Program) -> list[Module]:
    """The module of functions comes first, if there are any."""
    own: dict[Source | None, dict[str, Lines]] = {}
    order = {function: at for at, function in enumerate(program.sources)}
    for function in sorted(program.functions, key=order.__getitem__):
        source = program.source_of(function)
        home = own.setdefault(source if source in program.mains else None, {})
        home.update({name: each.lines for name, each in program.functions[function].items()})
    mains = {each: _main(each, body, _draws(program, body)) for each, body in program.mains.items()}
    shared = own.get(None, {})
    in_shared = _free_names(shared.values())
    everything = _free_names(
        [*mains.values(), *(body for each in own.values() for body in each.values())]
    )
    generator = _generator(everything)
    variables = {name: f"{python_name(name)} = None" for name in program.globals}
    in_module = [text for name, text in variables.items() if name in program.shared_globals]
    made = []
    if shared or in_module:
        constants = [generator] * ("rng" in in_shared) + in_module
        lines = _assembled(
            list(shared.values()), [], constants, "The functions that the scripts call."
        )
        made.append(_module(FUNCTIONS, lines, None, list(shared)))
    for script, main in mains.items():
        local = own.get(script, {})
        names = _free_names([*local.values(), main])
        imported = sorted(
            names & (shared.keys() | in_shared & {"rng"}),
            key=lambda name: (name[0].islower(), name.lower()),
        )
        constants = [generator] * ("rng" in names and "rng" not in imported)
        constants += [
            text
            for name, text in variables.items()
            if name not in program.shared_globals and python_name(name) in names
        ]
        lines = _assembled([*local.values(), main], imported, constants)
        lines.gap(2)
        with lines.block('if __name__ == "__main__":', 0):
            lines.statement("main()", 0)
        made.append(_module(module_name(script.path), lines, script, list(local)))
    return made
