"""Reading and writing files. A relative name is taken from the folder of the written code."""

from __future__ import annotations

from pyoctlike.analysis import types as ty
from pyoctlike.backends.numpy.code import NOTHING, Code, fill, filled, string
from pyoctlike.backends.numpy.context import Context
from pyoctlike.backends.numpy.fallback import received
from pyoctlike.backends.numpy.kinds import (
    CUBE,
    MATRIX,
    TEXT,
    Kind,
    NoPart,
    NotPlain,
    observed_kind,
)
from pyoctlike.backends.numpy.spellings.call import Call, rule
from pyoctlike.backends.numpy.spellings.printing import resolved
from pyoctlike.syntax import tree as t


def _path(name: Code) -> str:
    if name.kind.of != "str":
        raise NotPlain("a file's name is not a plain text")
    return filled("HERE / {0}", name)


def _table(path: str, kind: Kind, options: str = "") -> Code:
    """A file of one row or one column is read as a vector, and Python raises if it has more."""
    text = f"np.loadtxt({path}{options}, ndmin=2)"
    return _from_matrix(text, kind)


def _from_matrix(text: str, kind: Kind) -> Code:
    if kind.is_scalar:
        return Code(f"{text}.item()", kind)
    if kind.is_vector:
        return Code(f"{text}.squeeze(axis={int(kind.form.name == 'COLUMN')})", kind)
    return Code(text, kind)


def _options(format: str) -> str | None:
    return {"spaces": "", "commas": ', delimiter=","'}.get(format)


@rule
def load(call: Call) -> Code | None:
    context = call.context
    loaded = context.program.observations.loads.get((context.source.path, call.node.line))
    options = _options(loaded.format) if loaded else None
    if len(call.nodes) != 1 or loaded is None or options is None:
        return None
    return _table(
        _path(call.arguments[0]), observed_kind(next(iter(loaded.variables.values()))), options
    )


def load_statement(context: Context, node: t.Expression) -> tuple[list[str], dict[str, Code]]:
    """What must come first, and the value of each variable that the program goes on to use."""
    loaded = context.program.observations.loads.get((context.source.path, node.line))
    nodes = node.arguments if type(node) is t.Index else []
    if loaded is None or not nodes:
        raise NoPart("the run did not show which variables a load makes")
    name = context.value(nodes[0])
    name = string(loaded.file) if name.string is not None else name
    wanted = {key: seen for key, seen in loaded.variables.items() if key in context.names}
    if (options := _options(loaded.format)) is not None:
        return [], {
            key: _table(_path(name), observed_kind(seen), options) for key, seen in wanted.items()
        }
    values, held = {}, context.fresh("contents")
    for key, seen in wanted.items():
        kind = (
            Kind("float", CUBE)
            if seen == ty.plain(ty.DOUBLE, ty.N_D, seen.may_be_fraction)
            else observed_kind(seen)
        )
        if loaded.format == "mat" and kind.of in ("bool", "float"):
            values[key] = _from_matrix(filled("{0}[{1}]", held, string(key)), kind)
    lines = [f"{held} = loadmat({_path(name)}, mat_dtype=True)"] if values else []
    for key in [each for each in wanted if each not in values]:
        context.reasons.append(f"{key} is stored in a form that SciPy does not give plainly")
        text = f"run_octave({string(f'load(file, {key!r}).{key}').text}, file={name.text})"
        values[key] = received(text, wanted[key])
    return lines, values


@rule
def table(call: Call) -> Code | None:
    seen = call.context.seen(call.node)
    kind = observed_kind(seen.type) if seen else Kind("float", MATRIX)
    if len(call.nodes) != 1 or kind.of != "float":
        return None
    return _table(_path(call.arguments[0]), kind, ', delimiter=","')


@rule
def imread(call: Call) -> Code | None:
    seen = call.context.seen(call.node)
    if len(call.nodes) != 1 or call.count > 1 or seen is None or seen.type.classes != ty.INTEGER:
        return None
    if seen.type.forms != ty.N_D or seen.largest > 255:
        return None
    return Code(
        f'np.array(Image.open({_path(call.arguments[0])}).convert("RGB"))', Kind("pixels", CUBE)
    )


@rule
def fopen(call: Call) -> Code | None:
    """Python raises where Octave would give -1."""
    mode = call.arguments[1].string if len(call.nodes) == 2 else "r"
    if (
        len(call.nodes) not in (1, 2)
        or call.count > 1
        or mode not in ("r", "w", "a", "rt", "wt", "at")
    ):
        return None
    place = call.context.source.path, call.node.line
    encoding = "latin-1" if place in call.context.program.observations.not_utf8 else "utf-8"
    how = f'"{mode[0]}", ' * (mode[0] != "r") + f'encoding="{encoding}"'
    return Code(f"open({_path(call.arguments[0])}, {how})", Kind("file"))


@rule
def stream(call: Call) -> Code | None:
    return None if call.nodes else Code(call.word, Kind("file"))


@rule
def on_file(call: Call) -> Code | None:
    """The word is the method, if it gives nothing."""
    if len(call.nodes) != 1 or call.count:
        return None
    file = call.arguments[0]
    if file.whole in (1, 2):
        return NOTHING
    return call.lines(filled(f"{{0}}.{call.word}()", file)) if file.kind.of == "file" else None


@rule
def read_line(call: Call) -> Code | None:
    """At the end of the file Octave gives -1, so this is only for reads that always gave text."""
    seen = call.context.seen(call.node)
    if (
        len(call.nodes) != 1
        or call.arguments[0].kind.of != "file"
        or not seen
        or seen.type.classes != ty.CHAR
    ):
        return None
    return fill(f"{{0}}.readline(){call.word}", TEXT, call.arguments[0])


@rule
def fscanf(call: Call) -> Code | None:
    if len(call.nodes) < 2 or call.arguments[0].kind.of != "file" or call.count > 1:
        return None
    file, template, *limit = call.arguments
    request = template.string, limit[0].text if limit else "np.inf"
    forms = {
        ("%c", "np.inf"): ("{0}.read()", TEXT),
        ("%s", "1"): ("read_word({0})", TEXT),
        ("%d", "1"): ("int(read_word({0}))", Kind("int")),
        ("%f", "1"): ("float(read_word({0}))", Kind("float")),
    }
    return fill(*forms[request], file) if request in forms else None


@rule
def prompt(call: Call) -> Code | None:
    if [each.string for each in call.arguments[1:]] != ["s"] or call.arguments[0].string is None:
        return None
    return fill("input({0})", TEXT, string(resolved(call.arguments[0].string, call.nodes[0])))
