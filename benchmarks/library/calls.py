"""Which calls are timed, from the table of functions and `calls.txt`."""

import re
import shlex
from dataclasses import dataclass
from pathlib import Path

from benchmarks.measure import run_process
from pyoctlike.records import function_names, record_of

HERE = Path(__file__).resolve().parent
TEMPLATES = ("F(x)", "F(x, w)", "F(k, k)", "F(A)", "F(s)", "F(c)", "F(x, 2)", "F(A, A)", "F()")
# These draw, prompt, keep house, or report on the session.
_NOT_COMPUTING = re.compile(
    r"\.(graphics|prompt|run|self_tests|toolboxes)\.|\.(calling|clocks|environment|exceptions|folders|input_parser|inspecting"
    r"|installation|interaction|names|showing|streams|warning_states|workspace)$"
)
_PROBE = """\
sweep_inputs(16);
file__ = fopen('accepted.txt', 'w');
for name__ = strsplit('{names}')
  for template__ = strsplit('{templates}', ';')
    try
      eval(['y = ' strrep(template__{{1}}, 'F', name__{{1}}) ';']);
      fprintf(file__, '%s | %s\\n', name__{{1}}, template__{{1}});
      break;
    end
  end
end
fclose(file__);
"""


@dataclass(frozen=True)
class Call:
    function: str
    text: str
    is_comparable: bool = True

    @property
    def statements(self) -> str:
        """They leave the answer in `y`."""
        return self.text if re.search(r"\by(\]|, [^=]*\])? = ", self.text) else f"y = {self.text}"


def computing_functions() -> set[str]:
    return {n for n in function_names() if not _NOT_COMPUTING.search(f".{record_of(n).module}")}


def _is_safe_to_try(name: str) -> bool:
    """Arguments are never guessed for a function that acts on anything, as `system` does."""
    record = record_of(name)
    is_computation = record.module.split(".")[0] not in ("files", "language", "storage", "system")
    return is_computation and record.role != "command" and record.effects <= {"calls", "random"}


def choose_calls(pattern: str, octave: str, folder: Path) -> tuple[list[Call], list[str]]:
    """The calls of the functions whose names match, and the functions that have none."""
    calls = [call for call in _read(HERE / "calls.txt") if re.search(pattern, call.function)]
    wanted = {name for name in computing_functions() if re.search(pattern, name)}
    unlisted = wanted - {call.function for call in calls}
    if names := sorted(filter(_is_safe_to_try, unlisted)):
        probe = _PROBE.format(names=" ".join(names), templates=";".join(TEMPLATES))
        (folder / "probe.m").write_text(probe, encoding="utf-8")
        run_process([*shlex.split(octave), "-qfH", "--path", str(HERE), "probe.m"], folder, {})
        calls += _read(folder / "accepted.txt")
    return calls, sorted(wanted - {call.function for call in calls})


def _read(table: Path) -> list[Call]:
    calls = []
    for line in table.read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            names, template = line.split(" | ", 1)
            template, _, why_answers_differ = template.partition("  # ")
            for name in names.split():
                calls.append(Call(name, re.sub(r"\bF\b", name, template), not why_answers_differ))
    return calls
