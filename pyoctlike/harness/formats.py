"""A report as text: one function a format."""

from __future__ import annotations

import csv
import io
import json
import math
import re
import textwrap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from pathlib import Path

from tabulate import tabulate

from pyoctlike.harness.junit import Case, junit_text, printable
from pyoctlike.harness.report import Report, Row, Verdict, tally

HEADERS = ("largest error", "tolerance", "verdict")
MOST_CURVES = 8
Cells = tuple[str, str, str, str]


def as_terminal(report: Report, *, every_row: bool = False, failures_only: bool = False) -> str:
    versions = ", ".join(f"{name} {version}" for name, version in report.versions.items())
    parts = [f"{report.title}\n{versions}"]
    if report.by_port and not failures_only and not every_row:
        parts.append(tabulate(_by_port(report), "firstrow", disable_numparse=True))
    elif not failures_only:
        cells = map(_cells, report.rows) if every_row else _folded(report.rows)
        parts.append(_table(report, cells))
    parts += [f"FAILED {as_failure(row)}" for row in report.failures]
    parts += [as_failure(row) for row in report.rows if row.verdict == Verdict.CANNOT_DRAW]
    parts.append("\n".join([_total(report), *report.notes]))
    return printable("\n\n".join(parts) + "\n")


def as_failure(row: Row) -> str:
    return f"{row.title}: {_verdict(row)}\n{textwrap.indent(_explained(row), '  ')}".rstrip()


def as_markdown(report: Report) -> str:
    def escaped(text: str) -> str:
        return re.sub(r"([\\`*_\[\]<>|&~$])", r"\\\1", text)

    versions = "\n".join(f"- {escaped(f'{name} {each}')}" for name, each in report.versions.items())
    cells = ([escaped(cell) for cell in _cells(row)] for row in report.rows)
    table = _table(report, cells, "github")
    parts = [f"# {escaped(report.title)}", versions, _total(report)]
    parts += [*map(escaped, report.notes), table]
    for row in report.failures:
        parts += [f"## {escaped(row.title)}", textwrap.indent(_explained(row), "    ")]
    return printable("\n\n".join(parts) + "\n")


def as_csv(report: Report) -> str:
    table = _by_port(report)
    if not report.by_port:
        table = [[report.subject, *HEADERS], *(list(_cells(row)) for row in report.rows)]
    text = io.StringIO()
    # A spreadsheet would run a port's name, which a student chose, if it began as a formula does.
    csv.writer(text, lineterminator="\n").writerows(
        [re.sub(r"^(?=[-=+@].)", "'", cell) for cell in line] for line in table
    )
    return printable(text.getvalue())


def as_json(report: Report) -> str:
    def entry(row: Row) -> dict[str, object]:
        fields = asdict(row) | {"passes": row.verdict.passes}
        del fields["foldable"], fields["listings"], fields["curves"]
        marked = (each for each in row.listings if each.marked)
        fields["lines"] = [{"file": each.title, "line": each.marked} for each in marked]
        # JSON has no infinity.
        return fields | {"error": None} if row.error == math.inf else fields

    summary = {"title": report.title, "versions": report.versions, "notes": report.notes}
    results = {"exit_code": report.exit_code, "rows": [entry(row) for row in report.rows]}
    return json.dumps(summary | results, indent=1) + "\n"


def as_junit(report: Report) -> str:
    def case(row: Row) -> Case:
        names = {"classname": row.group, "name": row.name}
        if not row.verdict.passes:
            return Case(names, "failure", _verdict(row), _explained(row))
        return Case(names, "skipped" if row.verdict.is_skipped else "", _verdict(row))

    return junit_text(report.title, report.versions, [case(row) for row in report.rows])


def as_html(report: Report) -> str:
    """One page that needs no other file, and no script."""
    import jinja2

    from pyoctlike.harness.charts import curve_chart, error_chart

    def tone(verdict: Verdict) -> str:
        if verdict.is_skipped:
            return "neutral"
        if verdict in (Verdict.SENSITIVE, Verdict.OTHER_SOLVER, Verdict.IN_PART):
            return "sensitive"
        return "pass" if verdict.passes else "fail"

    is_one_group = len({row.group for row in report.rows}) == 1

    def label(row: Row) -> str:
        return row.name if is_one_group else row.title

    numbered = sorted(enumerate(report.rows), key=lambda pair: pair[1].verdict.passes)
    listed, folded = [], dict[str, list[tuple[int, Row]]]()
    for number, row in numbered:
        if row.verdict.passes and (row.foldable or not is_one_group):
            folded.setdefault(row.group, []).append((number, row))
        else:
            listed.append((number, row))
    curves = [(row, curve) for _, row in numbered for curve in row.curves if curve.octave]
    verdicts = [row.verdict for row in report.rows]
    template = Path(__file__).with_name("report.html").read_text(encoding="utf-8")
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    page = environment.from_string(template).render(
        report=report,
        outcome=("Passed.", "Failed.", "Nothing was compared.")[report.exit_code],
        counts=[(each, verdicts.count(each)) for each in Verdict if each in verdicts],
        ports=_ports(report) if report.by_port else {},
        names=_names(report),
        score=_score,
        listed=listed,
        folded=folded,
        explained=[(number, row) for number, row in numbered if row.detail or row.listings],
        errors=None if report.by_port else error_chart(report.rows),
        curves=[
            (label(row) + f": {curve.title}" * (curve.title != row.name), curve_chart(curve))
            for row, curve in curves[: 0 if report.by_port else MOST_CURVES]
        ],
        tone=tone,
        label=label,
        figure=_figure,
    )
    return printable(page.lstrip() + "\n")


FILE_FORMATS: dict[str, Callable[[Report], str]] = {
    "markdown": as_markdown,
    "json": as_json,
    "csv": as_csv,
    "junit": as_junit,
    "html": as_html,
}


def _names(report: Report) -> list[str]:
    called = (row for row in report.rows if row.verdict != Verdict.NEVER_CALLED)
    return list(dict.fromkeys(row.name for row in called))


def _ports(report: Report) -> dict[str, dict[str, tuple[int, Row]]]:
    """Each port's rows by their names, with their numbers in the report."""
    ports: dict[str, dict[str, tuple[int, Row]]] = {}
    for number, row in enumerate(report.rows):
        ports.setdefault(row.group, {})[row.name] = number, row
    return ports


def _score(rows: dict[str, tuple[int, Row]]) -> tuple[int, int, int]:
    """How many pass, fail and went unchecked."""
    verdicts = [row.verdict for _, row in rows.values() if row.verdict != Verdict.NEVER_CALLED]
    failed, skipped = sum(not x.passes for x in verdicts), sum(x.is_skipped for x in verdicts)
    return len(verdicts) - failed - skipped, failed, skipped


def _by_port(report: Report) -> list[list[str]]:
    names = _names(report)
    table = [["port", "pass", "fail", "unchecked", *names]]
    for port, rows in _ports(report).items():
        verdicts = (str(rows[name][1].verdict) if name in rows else "" for name in names)
        table.append([port, *map(str, _score(rows)), *verdicts])
    return table


def _total(report: Report) -> str:
    compared = sum(x.verdict.is_comparison and x.verdict != Verdict.MISSING for x in report.rows)
    return f"{compared} compared. {tally(report.rows)}".rstrip()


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


def _table(report: Report, cells: Iterable[Sequence[str]], style: str = "simple") -> str:
    return tabulate(list(cells), (report.subject, *HEADERS), tablefmt=style, disable_numparse=True)
