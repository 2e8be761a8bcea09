"""What a proof found: a verdict for each script and function, as text or as a page."""

from __future__ import annotations

from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import NamedTuple

from pyoctlike.backends.numpy.context import Written
from pyoctlike.backends.numpy.facts import Source
from pyoctlike.backends.readable.model import Translation
from pyoctlike.backends.side_by_side import paired_lines
from pyoctlike.harness.proof.prover import Proof
from pyoctlike.syntax import tree as t
from pyoctlike.syntax.traversal import own_nodes

PROVEN, NOT_EXERCISED, FELL_BACK, NOT_PROVEN = "proven", "not exercised", "fell back", "NOT PROVEN"


class Row(NamedTuple):
    name: str
    verdict: str
    notes: list[str]


def _code(body: t.Block) -> list[t.Statement]:
    skipped = (t.Comment, t.Blank, t.Function, t.If, t.Switch)
    return [e for e in own_nodes(body) if isinstance(e, t.Statement) and not isinstance(e, skipped)]


def _notes(texts: list[Written]) -> list[str]:
    fallen = {s: why for each in texts for s, why in each.statements.items() if why}
    notes = [
        f"line {s.line} fell back: {'; '.join(dict.fromkeys(why))}" for s, why in fallen.items()
    ]
    idle = {s for each in texts for s in each.unexercised if s in each.statements}
    return notes + [f"statements not exercised: {len(idle)}"] * bool(idle)


def _script_row(proof: Proof, script: Source) -> Row:
    outcome, main = proof.outcomes[script], proof.program.mains[script]
    name, solved = proof.subjects[script].program.title(), len(outcome.trace.solved)
    if not outcome.holds:
        return Row(
            name,
            NOT_PROVEN,
            [outcome.difference.text if outcome.difference else str(outcome.error)],
        )
    if isinstance(main, str):
        return Row(name, FELL_BACK, [f"the whole script: {main}"])
    notes = [f"given the results of its solver runs: {solved}"] * bool(solved)
    if outcome.sizes:
        notes.append(f"also on {' and on '.join(outcome.sizes)}")
    elif proof.subjects[script].reference.tables:
        notes.append("on its own data only, as the Octave code fails or degenerates on fewer rows")
    else:
        notes.append("on its own values only, as it reads no table to resize")
    return Row(name, PROVEN, notes + _notes([main]))


def rows(proof: Proof) -> list[Row]:
    program = proof.program
    found = [_script_row(proof, script) for script in proof.outcomes]
    failed = [program.mains[each] for each, outcome in proof.outcomes.items() if not outcome.holds]
    doubtful = [
        each for main in failed if isinstance(main, Written) for each in program.called_by(main)
    ]
    for function in program.sources:
        name, texts = program.name_of(function), list(program.functions.get(function, {}).values())
        if texts:
            has_run = any(
                each.trace.python_calls.intersection(program.functions[function])
                for each in proof.outcomes.values()
            )
            verdict = (
                NOT_PROVEN
                if any(each is other for each in texts for other in doubtful)
                else PROVEN
                if has_run
                else NOT_EXERCISED
            )
            is_lent = has_run and any(
                each.trace.searches.intersection(program.functions[function])
                for each in proof.outcomes.values()
            )
            notes = ["given Octave's rounding, as it is a random search"] * is_lent
            found.append(Row(name, verdict, notes + _notes(texts)))
        elif function in program.failures:
            found.append(Row(name, FELL_BACK, [program.failures[function]]))
    return found


def plain_share(proof: Proof) -> tuple[int, int]:
    """How many statements are plain, and how many the scripts can reach."""
    program = proof.program
    plain = total = 0
    bodies = [
        (script.tree.body, [main] if isinstance(main, Written) else [])
        for script, main in program.mains.items()
    ]
    ran = {path for each in proof.subjects.values() for path in each.reference.code}
    for function, source in program.sources.items():
        if function in program.functions or source.path in ran:
            bodies.append((function.body, list(program.functions.get(function, {}).values())))
    for body, texts in bodies:
        statements = _code(body)
        total += len(statements)
        plain += sum(not any(each.statements.get(s) for each in texts) for s in statements if texts)
    return plain, total


def uncalled(proof: Proof, files: list[Path]) -> list[Path]:
    """Those of the function files that no script can reach."""
    known = {each.path for each in proof.program.sources.values()}
    known.update(path for each in proof.subjects.values() for path in each.reference.code)
    return [each for each in files if each not in known and each.stem != "fmincg"]


def summary(proof: Proof) -> str:
    plain, total = plain_share(proof)
    return (
        f"{plain} of {total} statements are plain NumPy ({1000 * plain // max(total, 1) / 10:g}%)."
    )


def as_text(proof: Proof) -> str:
    table = rows(proof)
    width = max(len(row.name) for row in table)
    lines = []
    for name, verdict, notes in table:
        lines.append(f"{name:{width}}  {verdict:13}  {notes[0] if notes else ''}".rstrip())
        lines += [f"{'':{width + 17}}{note}" for note in notes[1:]]
    return "\n".join([*lines, summary(proof)])


def translations(proof: Proof) -> Iterator[tuple[Source, Translation]]:
    """Each Octave file, with the Python lines that came from it."""
    found: dict[Source, list[tuple[str, int]]] = {}
    for module in proof.modules:
        for text, origin in zip(module.text.split("\n"), module.origins, strict=False):
            source, statement = (
                proof.program.origins[origin - 1] if origin else (module.script, None)
            )
            if source is not None and (origin or source not in found or not found[source][-1][1]):
                line = statement.line if statement else 0
                if type(statement) is t.Function and text.lstrip().startswith("return "):
                    line = max(statement.last_line, proof.program.last_line(statement))
                found.setdefault(source, []).append((text, line))
    for source, lines in found.items():
        text, origins = "\n".join(text for text, _ in lines), [line for _, line in lines]
        yield (
            source,
            Translation(
                text, origins, not source.tree.is_function_file, [], frozenset(), frozenset()
            ),
        )


_STYLE = """body { font-family: system-ui, sans-serif; margin: 2em }
table { border-collapse: collapse } td { padding: 0 1em 0 0; vertical-align: top }
.code td { font-family: monospace; white-space: pre-wrap }
.code { width: 100% } .code td + td { width: 49% } .marked { background: #fde8c8 }"""


def as_html(proof: Proof) -> str:
    def cells(*texts: str) -> str:
        return "".join(f"<td>{escape(each)}</td>" for each in texts)

    page = ['<!doctype html><html lang="en"><meta charset="utf-8"><title>Octave and NumPy</title>']
    page.append(f"<style>{_STYLE}</style><h1>Octave and NumPy</h1><p>{summary(proof)}</p><table>")
    page += [
        f"<tr>{cells(row.name, row.verdict, '; '.join(row.notes))}</tr>" for row in rows(proof)
    ]
    for source, translation in translations(proof):
        page.append(f'</table><h2>{escape(source.path.name)}</h2><table class="code">')
        for number, octave, python in paired_lines(source.text, translation):
            text = "\n".join(python)
            mark = ' class="marked"' * ("# NOT PLAIN" in text)
            page.append(f"<tr{mark}>{cells(str(number or ''), octave, text)}</tr>")
    return "\n".join([*page, "</table></html>\n"])
