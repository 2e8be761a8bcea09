"""Find and read the conformance cases. docs/conformance.md describes the files."""

from __future__ import annotations

import ast
import copy
import fnmatch
import importlib.util
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PureWindowsPath

from pyoctlike.harness.comparison import Rules
from pyoctlike.harness.jobs import CannotRun, Job
from pyoctlike.harness.snapshot import bytes_from, text_from

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries both folders inside the package; a checkout has them beside it.
_DATA = _PACKAGE if (_PACKAGE / "octave_ref").is_dir() else _PACKAGE.parent
CASES = _DATA / "conformance"
REFERENCES = _DATA / "octave_ref"
JUDGES = ("10.3", "7.3")

_TOLERANCE = re.compile(
    r"(tolerance|absolute) (\d+\.?\d*(?:e[-+]?\d+)?)(?: for ([\w ]+))?: *\S.*", re.ASCII
)
_DIRECTIVES = (
    "tolerance 1e-9 [for NAMES]: REASON; absolute 1e-12 [for NAMES]: REASON; octave 7.3; "
    "any message; needs MODULE; differs: REASON; expect; file NAME ... end"
)


@dataclass(frozen=True)
class Case:
    path: Path
    line: int
    name: str
    theirs: Job
    ours: Job
    rules: Rules
    judge: str
    # For a deliberate difference: why, and Octave code whose answer ours must equal instead.
    reason: str
    expected: Job | None
    snippet: str
    # A Python module that pip does not install everywhere.
    needs: str = ""

    @property
    def lacks_module(self) -> bool:
        return bool(self.needs) and importlib.util.find_spec(self.needs) is None

    @property
    def topic(self) -> str:
        return topic_of(self.path)

    @property
    def title(self) -> str:
        return f"{self.topic}: {self.name}"

    @property
    def octave_jobs(self) -> list[Job]:
        return [self.theirs] if self.expected is None else [self.theirs, self.expected]


def topic_of(path: Path) -> str:
    """Such as `library/strings`; for a case file from elsewhere, its path."""
    return (
        path.relative_to(CASES).with_suffix("").as_posix() if CASES in path.parents else str(path)
    )


def answers_path(path: Path) -> Path:
    return path.with_suffix(".answers")


def case_files(folder: Path = CASES) -> list[Path]:
    return sorted(folder.rglob("*.m"))


def select_cases(patterns: Sequence[str] = (), references: Path = REFERENCES) -> list[Case]:
    """The cases that any pattern selects, or all. A pattern that selects none is an error."""
    selected: dict[tuple[Path, int], Case] = {}
    for pattern in patterns or ["*"]:
        found = _select(pattern, references)
        if not found:
            raise CannotRun(f"no case matches {pattern!r}")
        selected |= {(case.path, case.line): case for case in found}
    return list(selected.values())


def _select(pattern: str, references: Path) -> list[Case]:
    drive, rest = os.path.splitdrive(pattern)
    place, _, words = rest.partition(":")
    paths = _files_matching((drive + place).replace(os.sep, "/"))
    if not paths:
        paths, words = case_files(), pattern
    cases = [case for path in paths for case in read_cases(path, references)]
    named = [case for case in cases if case.name == words.strip()]
    return named or [case for case in cases if words.strip() in case.name]


def _files_matching(place: str) -> list[Path]:
    topic = place.removeprefix("conformance/").removesuffix(".m").rstrip("/")
    globs = (topic, f"{topic}/*", f"*/{topic}")
    topics = {path: topic_of(path) for path in case_files()}
    paths = [path for path in topics if any(fnmatch.fnmatch(topics[path], each) for each in globs)]
    if paths or not place:
        return paths
    elsewhere = Path(place).resolve()
    if elsewhere.is_file() or (elsewhere.is_dir() and "/" in place):
        return [elsewhere] if elsewhere.is_file() else case_files(elsewhere)
    return [path for path in topics if topic in topics[path]]


@dataclass
class _Draft:
    """A case being read. The lines before the first case make the draft that each starts from."""

    name: str = ""
    line: int = 0
    shared_code: list[str] = field(default_factory=list)
    shared_python: list[str] = field(default_factory=list)
    code: list[str] = field(default_factory=list)
    python: list[str] = field(default_factory=list)
    expected: list[str] | None = None
    files: dict[str, str] = field(default_factory=dict)
    rules: Rules = field(default_factory=Rules)
    judge: str = JUDGES[0]
    reason: str = ""
    needs: str = ""

    def start_case(self, name: str, line: int) -> _Draft:
        # Shared comments are left out, so that rewording a file's heading makes nothing stale.
        shared = [text for text in self.code if text.strip() and text[0] not in "%#"]
        draft = replace(self, name=name, line=line, code=[], python=[])
        return copy.deepcopy(replace(draft, shared_code=shared, shared_python=self.python))


def read_cases(path: Path, references: Path = REFERENCES) -> list[Case]:
    text = text_from(path.read_bytes()).removeprefix("\ufeff")
    lines = enumerate(re.split(r"\r\n?|\n", text), 1)
    heading = draft = _Draft()
    drafts: dict[str, _Draft] = {}
    number = 0
    try:
        for number, line in lines:
            if line.startswith("%% "):
                name = line[3:].strip()
                if name in drafts:
                    raise ValueError(f"line {drafts[name].line} has a case of the same name")
                draft = drafts[name] = heading.start_case(name, number)
            elif line.startswith("%!"):
                _apply_directive(draft, line[2:].strip(), lines)
            elif line.startswith("%>"):
                draft.python.append(line[3:])
            else:
                (draft.code if draft.expected is None else draft.expected).append(line)
        if not drafts:
            raise ValueError("the file has no case: each starts with a line '%% its name'")
        has_python = any(draft.python for draft in drafts.values())
        reference_files = _read_references(references) if has_python else {}
        cases = []
        for draft in drafts.values():
            number = draft.line
            cases.append(_finish(draft, path, reference_files))
    except (ValueError, SyntaxError) as problem:
        raise CannotRun(f"{path}:{number}: {problem}") from None
    return cases


def _read_references(folder: Path) -> dict[str, bytes]:
    return {path.name: bytes_from(path.read_text("utf-8")) for path in sorted(folder.glob("*.m"))}


def _apply_directive(draft: _Draft, directive: str, lines: Iterator[tuple[int, str]]) -> None:
    word, _, rest = directive.partition(" ")
    if match := _TOLERANCE.fullmatch(directive):
        draft.rules = _with_tolerance(draft.rules, match[1], float(match[2]), match[3] or "")
    elif word == "octave" and rest.partition(":")[0] in JUDGES:
        draft.judge = rest.partition(":")[0]
    elif directive.partition(":")[0] == "any message":
        draft.rules = replace(draft.rules, messages=False)
    elif word == "needs" and rest.isidentifier():
        draft.needs = rest
    elif word == "differs:" and rest:
        draft.reason = rest
    elif directive == "expect":
        draft.expected = []
    elif word == "file" and rest:
        name = PureWindowsPath(rest)  # It knows both slashes, and drives.
        if name.anchor or ".." in name.parts:
            raise ValueError(f"the file {rest!r} would lie outside the scratch folder")
        draft.files[rest] = _read_file_block(lines)
    else:
        raise ValueError(f"cannot read '%! {directive}'. The directives are: {_DIRECTIVES}")


def _with_tolerance(rules: Rules, word: str, size: float, names: str) -> Rules:
    change = {"relative" if word == "tolerance" else "absolute": size}
    if not names:
        return replace(rules, tolerance=replace(rules.tolerance, **change))
    changed = {
        name: replace(rules.by_variable.get(name, rules.tolerance), **change)
        for name in names.split()
    }
    return replace(rules, by_variable={**rules.by_variable, **changed})


def _read_file_block(lines: Iterator[tuple[int, str]]) -> str:
    contents: list[str] = []
    for _, line in lines:
        if line.rstrip() == "%! end":
            return "".join(contents)
        contents.append(line + "\n")
    raise ValueError("'%! file' has no '%! end'")


def _joined(*parts: list[str]) -> str:
    return "\n".join(line for part in parts for line in part).strip("\n")


def _assigned_names(python: str) -> tuple[str, ...]:
    assignments = [each for each in ast.parse(python).body if isinstance(each, ast.Assign)]
    names = {
        node.id
        for assignment in assignments
        for target in assignment.targets
        for node in ast.walk(target)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    }
    return tuple(sorted(name for name in names if not name.startswith("_")))


def _finish(draft: _Draft, path: Path, references: dict[str, bytes]) -> Case:
    if not _joined(draft.code).strip():
        raise ValueError("the case has no code")
    if bool(draft.reason) != (draft.expected is not None):
        raise ValueError("'%! differs: REASON' and '%! expect' go together")
    files = {name: bytes_from(text) for name, text in draft.files.items()}
    theirs = ours = Job(_joined(draft.shared_code, draft.code), files)
    snippet = [f"%! file {name}\n{text}%! end" for name, text in draft.files.items()]
    snippet.append(theirs.code)
    rules = draft.rules
    if draft.python:
        names = _assigned_names(_joined(draft.python))
        if not names:
            raise ValueError("the Python lines assign no variable to compare")
        theirs = Job(theirs.code, references | files, only=names)
        ours = Job(_joined(draft.shared_python, draft.python), files, is_python=True, only=names)
        snippet += [f"%> {line}" for line in ours.code.splitlines()]
        rules = replace(rules, messages=False, identifiers=False)
    expected = None
    if draft.expected is not None:
        expected = replace(theirs, code=_joined(draft.shared_code, draft.expected))
    return Case(
        path, draft.line, draft.name, theirs, ours, rules, draft.judge, draft.reason, expected,
        "\n".join(snippet), draft.needs,
    )  # fmt: skip
