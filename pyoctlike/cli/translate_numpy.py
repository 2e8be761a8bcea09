"""`pyoctlike translate --numpy`."""

from __future__ import annotations

import argparse
import filecmp
import os
import shutil
import sys
from contextlib import ExitStack, chdir
from pathlib import Path

from pyoctlike.backends.checksum import is_unedited, is_written_file
from pyoctlike.backends.numpy.modules import FUNCTIONS, module_name
from pyoctlike.backends.numpy.notebook import is_unedited_notebook, notebook
from pyoctlike.backends.side_by_side import side_by_side
from pyoctlike.backends.writing import DataCopies, Outcome, write_translation, write_whole
from pyoctlike.cli.status import Status
from pyoctlike.harness.check.program import EVAL_FILE, Program, Scratch
from pyoctlike.harness.check.sources import source_text
from pyoctlike.harness.jobs import CannotRun
from pyoctlike.harness.proof import report
from pyoctlike.harness.proof.prover import Proof, Prover
from pyoctlike.harness.proof.subject import Subject
from pyoctlike.syntax import ParseError, parse

NOT_PROVEN, COULD_NOT_RUN = 1, 2
_HINT = "give an example call, as in --eval '{}(...)'"


def execute(options: argparse.Namespace) -> int:
    try:
        return _translate(options)
    except (CannotRun, ParseError) as problem:
        print(f"error: {problem}", file=sys.stderr)
    except OSError as error:
        print(f"error: '{error.filename}': {error.strerror}", file=sys.stderr)
    return COULD_NOT_RUN


def _is_function_file(path: Path) -> bool:
    try:
        tree = parse(source_text(path.read_bytes()), str(path))
    except ParseError:
        return False  # Its run gives the error.
    return tree.is_function_file or tree.classdef is not None


def _files(targets: list[Path]) -> tuple[Path, list[Path], list[Path]]:
    """The folder, the scripts that are asked for, and the function files."""
    for target in targets:
        if not target.is_dir() and not (target.is_file() and target.suffix == ".m"):
            raise CannotRun(f"'{target}' is neither a .m file nor a folder")
    whole = [Path(os.path.abspath(each)) for each in targets]
    folders = {each if each.is_dir() else each.parent for each in whole}
    if len(folders) > 1:
        raise CannotRun(
            "the scripts must be in one folder, since they share one module of functions"
        )
    paths = [
        path
        for each in whole
        for path in (sorted(each.glob("[!.]*.m")) if each.is_dir() else [each])
    ]
    functions = [each for each in paths if _is_function_file(each)]
    return (
        folders.pop(),
        [each for each in dict.fromkeys(paths) if each not in functions],
        functions,
    )


def _sharing(folder: Path, output: Path, names: set[str]) -> list[Path]:
    """The scripts that were translated into `output` before. They need its functions too."""
    sources, found = {module_name(each): each for each in folder.glob("*.m")}, []
    for path in sorted(output.glob("*.py")):
        if path.stem not in names and is_written_file(str(path)) and is_unedited(path):
            if f"\nfrom {FUNCTIONS} import " in "\n" + path.read_text(encoding="utf-8"):
                if path.stem not in sources:
                    raise CannotRun(
                        f"{path} needs the {FUNCTIONS}.py that is there; choose another folder "
                        "with -o"
                    )
                found.append(sources[path.stem])
    return found


def _translate(options: argparse.Namespace) -> int:
    folder, scripts, functions = _files(options.targets)
    output = options.output or folder
    if not scripts and not options.code:
        hint = _HINT.format(functions[0].stem) if functions else "there are no .m files"
        raise CannotRun(f"there is no script to run: {hint}")
    earlier: list[Path] = []
    if not options.notebook:
        names = set(map(module_name, [*scripts, *[Path(EVAL_FILE)] * bool(options.code)]))
        earlier = _sharing(folder, output, names)
    paths = [Path(os.path.abspath(each)) for each in options.path]
    with chdir(folder):
        programs = [Program(each, "", paths) for each in scripts + earlier]
        programs += [Program(None, "\n".join(options.code), paths)] if options.code else []
    problems: list[str] = []
    has_run = False
    with Status() as status, ExitStack() as stack:
        subjects = []
        for program in programs:
            status.show(f"running {program.title()}")
            try:
                subject = Subject(stack.enter_context(Scratch(program, None)), options.timeout)
            except CannotRun as problem:
                problems.append(f"error: {problem}")
                continue
            has_run = True
            if options.octave is not None and (why := _against_octave(program, options, status)):
                problems.append(why)
            else:
                subjects.append(subject)
        proof = Prover(subjects, status.show).prove() if subjects else None
    if proof is not None:
        _show(proof, options, functions)
        if not set(earlier) <= {each.program.script for each in subjects}:
            problems.append(
                f"nothing was written, as a script in {output} would lose its functions"
            )
        elif not all(each.holds for each in proof.outcomes.values()):
            problems.append("nothing was written, as the translation is not proven")
        elif options.output or not options.side_by_side:
            problems += _write(proof, folder, output, options.notebook)
        if options.octave is not None:
            print("The run that the proof compares with agrees with GNU Octave's.")
    sys.stdout.flush()
    for message in problems:
        print(message, file=sys.stderr)
    return COULD_NOT_RUN if not has_run else NOT_PROVEN if problems else 0


def _against_octave(program: Program, options: argparse.Namespace, status: Status) -> str:
    """What is wrong, if the reference run is not what real Octave gives."""
    from pyoctlike.harness.check.matching import DEFAULT_TOLERANCE
    from pyoctlike.harness.check.translation import check_translation
    from pyoctlike.harness.comparison import Rules, Tolerance
    from pyoctlike.harness.formats import as_terminal
    from pyoctlike.harness.octave_command import HOW_TO_INSTALL, find_octave
    from pyoctlike.harness.processes import RealOctave

    command = options.octave or find_octave()
    if command is None:
        raise CannotRun(f"no Octave was found. {HOW_TO_INSTALL}")
    with RealOctave(command, options.timeout) as octave:
        found = check_translation(program, octave, Rules(Tolerance(DEFAULT_TOLERANCE)), status.show)
    details = as_terminal(found, failures_only=True)
    return (
        f"{program.title()} is NOT PROVEN against GNU Octave, and is not written\n{details}"
        if found.exit_code
        else ""
    )


def _show(proof: Proof, options: argparse.Namespace, functions: list[Path]) -> None:
    width = shutil.get_terminal_size((180, 24)).columns
    for source, translation in report.translations(proof) if options.side_by_side else ():
        print(f"==> {source.path.name}\n{side_by_side(source.text, translation, width)}\n")
    print(report.as_text(proof))
    for path in report.uncalled(proof, functions):
        print(f"{path.name} is left out, as nothing calls it: {_HINT.format(path.stem)}")
    if options.html:
        write_whole(report.as_html(proof), options.html)


def _write(proof: Proof, folder: Path, output: Path, as_notebooks: bool) -> list[str]:
    """The files were proven together, so either all are written or none."""
    if as_notebooks:
        groups = (each.modules for each in proof.candidates.values())
        texts = {output / f"{each[-1].name}.ipynb": notebook(each) for each in groups}
    else:
        texts = {output / f"{each.name}.py": each.text for each in proof.modules}
    is_ours = is_unedited_notebook if as_notebooks else is_unedited
    kept = [path for path in texts if path.is_symlink() or (path.exists() and not is_ours(path))]
    if kept:
        return [
            f"{path}: kept, as you have edited it, and nothing was written; remove it to replace it"
            for path in kept
        ]
    problems, copies = [], DataCopies(folder, output)
    wanted = {
        place: source for each in proof.candidates.values() for place, source in each.copies.items()
    }
    for place, source in sorted(wanted.items()):
        if source.name == EVAL_FILE or os.path.abspath(output / place) == str(source):
            continue
        if ".." in place.parts:
            target = Path(os.path.abspath(output / place))
            if not (target.is_file() and filecmp.cmp(target, source, shallow=False)):
                problems.append(
                    f"{target} is needed, but lies outside {output}: copy {source} there"
                )
        else:
            outcome = copies.renew(source, place)
            if outcome is Outcome.COPIED:
                print(f"copied {output / place}")
            elif outcome is not Outcome.CURRENT:
                problems.append(
                    f"{output / place}: kept, though it differs from {source}; remove it to "
                    "replace it"
                )
    for path, text in texts.items():
        (write_whole if as_notebooks else write_translation)(text, path)
        print(f"wrote {path}")
    return problems
