"""A report as text: one function a format."""

from __future__ import annotations

import json
import math
import re
import textwrap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from xml.etree import ElementTree

from tabulate import tabulate

from pyoctlike.harness.report import Report, Row, tally

HEADERS = ("case", "largest error", "tolerance", "verdict")
Cells = tuple[str, str, str, str]


def as_terminal(report: Report, *, every_row: bool = False, failures_only: bool = False) -> str:
    versions = ", ".join(f"{name} {version}" for name, version in report.versions.items())
    parts = [f"{report.title}\n{versions}"]
    if not failures_only:
        parts.append(_table(map(_cells, report.rows) if every_row else _folded(report.rows)))
    for row in report.failures:
        parts.append(
            f"FAILED {row.title}: {_verdict(row)}\n{textwrap.indent(_explained(row), '  ')}"
        )
    parts.append("\n".join([_total(report), *report.notes]))
    return _printable("\n\n".join(parts) + "\n")


def as_markdown(report: Report) -> str:
    def escaped(text: str) -> str:
        return re.sub(r"([\\`*_\[\]<>|&~$])", r"\\\1", text)

    versions = "\n".join(f"- {escaped(f'{name} {each}')}" for name, each in report.versions.items())
    table = _table(([escaped(cell) for cell in _cells(row)] for row in report.rows), "github")
    parts = [f"# {escaped(report.title)}", versions, _total(report)]
    parts += [*map(escaped, report.notes), table]
    for row in report.failures:
        parts += [f"## {escaped(row.title)}", textwrap.indent(_explained(row), "    ")]
    return _printable("\n\n".join(parts) + "\n")


def as_json(report: Report) -> str:
    def entry(row: Row) -> dict[str, object]:
        fields = asdict(row) | {"passes": row.verdict.passes}
        del fields["foldable"]
        # JSON has no infinity.
        return fields | {"error": None} if row.error == math.inf else fields

    summary = {"title": report.title, "versions": report.versions, "notes": report.notes}
    results = {"exit_code": report.exit_code, "rows": [entry(row) for row in report.rows]}
    return json.dumps(summary | results, indent=1) + "\n"


def as_junit(report: Report) -> str:
    def add(parent: ElementTree.Element, tag: str, **attributes: str) -> ElementTree.Element:
        clean = {name: _printable(value) for name, value in attributes.items()}
        return ElementTree.SubElement(parent, tag, clean)

    root = ElementTree.Element("testsuites")
    counts = {"tests": str(len(report.rows)), "failures": str(len(report.failures))}
    suite = add(root, "testsuite", name=report.title, **counts)
    properties = add(suite, "properties")
    for name, version in report.versions.items():
        add(properties, "property", name=name, value=version)
    for row in report.rows:
        case = add(suite, "testcase", classname=row.group, name=row.name)
        if not row.verdict.passes:
            add(case, "failure", message=_verdict(row)).text = _printable(_explained(row))
    ElementTree.indent(root)
    return ElementTree.tostring(root, "utf-8", xml_declaration=True).decode() + "\n"


FILE_FORMATS: dict[str, Callable[[Report], str]] = {
    "markdown": as_markdown,
    "json": as_json,
    "junit": as_junit,
}


def _printable(text: str) -> str:
    """Spell out control characters and stray bytes, which terminals obey and XML forbids."""
    unsafe = r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]"
    return re.sub(unsafe, lambda match: ascii(match[0])[1:-1], text)


def _total(report: Report) -> str:
    return f"{len(report.rows)} compared. {tally(report.rows)}"


def _explained(row: Row) -> str:
    snippet = f"To reproduce:\n{textwrap.indent(row.snippet, '    ')}" if row.snippet else ""
    return f"{row.detail}\n{snippet}".strip("\n")


def _verdict(row: Row) -> str:
    return f"{row.verdict} ({row.note})" if row.note else str(row.verdict)


def _figure(number: float | None) -> str:
    return "-" if number is None else f"{number:.2g}"


def _cells(row: Row) -> Cells:
    return row.title, _figure(row.error), _figure(row.tolerance), _verdict(row)


def _folded(rows: Sequence[Row]) -> Iterable[Cells]:
    """A row for each group's foldable passes, with the error nearest to its tolerance."""
    groups: dict[str, list[Row]] = {}
    for row in rows:
        groups.setdefault(row.group, []).append(row)
    for group, members in groups.items():
        if passes := [row for row in members if row.foldable and row.verdict.passes]:
            worst = max(passes, key=lambda row: (row.error or 0) / (row.tolerance or 1))
            yield group, _figure(worst.error), _figure(worst.tolerance), tally(passes)
        yield from (_cells(row) for row in members if not (row.foldable and row.verdict.passes))


def _table(cells: Iterable[Sequence[str]], style: str = "simple") -> str:
    return tabulate(list(cells), HEADERS, tablefmt=style, disable_numparse=True)
