"""Reading and writing files. A relative name is taken from the folder of the written code."""

from __future__ import annotations

from pyoctlike.analysis import types as ty
from pyoctlike.backends.numpy.code import NOTHING, Code, fill, filled, string
from pyoctlike.backends.numpy.context import Context
from pyoctlike.backends.numpy.conversion import namespace
from pyoctlike.backends.numpy.facts import Event, Loaded
from pyoctlike.backends.numpy.kinds import (
    CUBE,
    MATRIX,
    NONE,
    OPAQUE,
    TEXT,
    Kind,
    NoPart,
    NotPlain,
    join,
    join_all,
    observed_kind,
)
from pyoctlike.backends.numpy.spellings.call import Call, rule
from pyoctlike.backends.numpy.spellings.printing import resolved
from pyoctlike.backends.numpy.stored import taken
from pyoctlike.syntax import tree as t


def _path(name: Code) -> str:
    if name.kind.of != "str":
        raise NotPlain("a file's name is not a plain text")
    return filled("HERE / {0}", name)


def _table(path: str, kind: Kind, options: str = "") -> Code:
    """A file of one row or one column is read as a vector, and Python raises if it has more."""
    return taken(Code(f"np.loadtxt({path}{options}, ndmin=2)", NONE), kind)


def _options(format: str) -> str | None:
    return {"spaces": "", "commas": ', delimiter=","'}.get(format)


def _loaded(context: Context, node: t.Expression, name: Code) -> Loaded | None:
    """What that `load` read. A name that is computed may have meant several files."""
    found = context.program.observations.loads.get((context.source.path, node.line), {})
    named = [each for each in found.values() if name.string in (each.file, each.file[:-4])]
    files = named or list(found.values())
    if not files or len({each.format for each in files}) > 1:
        return None
    variables: dict[str, Kind] = {}
    for each in files:
        variables |= {k: join(variables.get(k, NONE), kind) for k, kind in each.variables.items()}
    return files[0]._replace(variables=variables)


def _contents(name: Code, loaded: Loaded) -> Code:
    path = _path(string(loaded.file) if name.string is not None else name)
    has_structs = any(each.is_container for each in loaded.variables.values())
    return Code(f"loadmat({path}, mat_dtype=True{', struct_as_record=False' * has_structs})", NONE)


@rule
def load(call: Call) -> Code | None:
    loaded = _loaded(call.context, call.node, call.arguments[0]) if len(call.nodes) == 1 else None
    if loaded is None:
        return None
    if loaded.format == "mat":
        held = call.context.named(_contents(call.arguments[0], loaded), "contents")
        return namespace(
            [
                (key, taken(fill("{0}[{1}]", NONE, held, string(key)), kind))
                for key, kind in loaded.variables.items()
            ]
        )
    if (options := _options(loaded.format)) is None:
        return None
    return _table(_path(call.arguments[0]), join_all(loaded.variables.values()), options)


def load_statement(context: Context, node: t.Expression) -> dict[str, Code]:
    """The value of each variable that the program goes on to use."""
    given = list(map(context.value, node.arguments)) if type(node) is t.Index else []
    given = [each for each in given if not (each.string or "").startswith("-")]
    loaded = _loaded(context, node, given[0]) if given else None
    if loaded is None:
        raise NoPart("the run did not show which variables a load makes")
    name = string(loaded.file) if given[0].string is not None else given[0]
    wanted = {
        key: kind
        for key, kind in loaded.variables.items()
        if (key in context.names or key in context.globals) and (node, key) not in context.dropped
    }
    if (options := _options(loaded.format)) is not None:
        return {key: _table(_path(name), kind, options) for key, kind in wanted.items()}
    values, held = {}, context.fresh("contents")
    for key, kind in wanted.items() if loaded.format == "mat" else ():
        marks = context.marks()
        try:
            stored = fill("{0}[{1}]", NONE, held, string(key))
            values[key] = taken(stored, kind, lambda code: context.named(code, "record"))
        except NotPlain:
            context.undo(marks)
    context.before[:0] = [f"{held} = {_contents(name, loaded).text}"] if values else []
    for key in [each for each in wanted if each not in values]:
        context.reasons.append(f"{key} is stored in a form that SciPy does not give plainly")
        text = f"run_octave({string(f'load(file, {key!r}).{key}').text}, file={name.text})"
        kind = wanted[key] if wanted[key].is_number or wanted[key] == TEXT else OPAQUE
        values[key] = fill(
            "np.ravel({0})" if kind.is_number and kind.is_vector else "{0}", kind, text
        )
    return values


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
    encoding = "latin-1" if call.did(Event.OPENS_LATIN1) else "utf-8"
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
    """At the end of the file Octave gives -1. So does Python, where the run read so far."""
    seen = call.context.seen(call.node)
    if [each.kind.of for each in call.arguments] != ["file"]:
        return None
    if seen and seen.type.classes == ty.CHAR:
        return fill(f"{{0}}.readline(){call.word}", TEXT, call.arguments[0])
    template = "read_line({0})" if call.word else "{0}.readline() or -1"
    return fill(template, TEXT._replace(may_be_none=True), call.arguments[0])


@rule
def audioread(call: Call) -> Code | None:
    name = call.arguments[0] if len(call.nodes) == 1 else None
    if name is None or not (name.string or "").lower().endswith(".wav"):
        return None
    kind = Kind("float", MATRIX)
    return Code(f"read_wav({_path(name)})", kind, outputs=(kind, Kind("float")))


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
    if request in forms and not call.count and request[0] != "%c":
        return (
            fill("read_word({0})", TEXT, file)
            if not getattr(call.context.statement, "echo", True)
            else fill(*forms[request], file)
        )
    return fill(*forms[request], file) if request in forms else None


@rule
def prompt(call: Call) -> Code | None:
    if [each.string for each in call.arguments[1:]] != ["s"] or call.arguments[0].string is None:
        return None
    return fill("input({0})", TEXT, string(resolved(call.arguments[0].string, call.nodes[0])))


@rule
def feof(call: Call) -> Code | None:
    is_file = [each.kind.of for each in call.arguments] == ["file"]
    return fill("at_end({0})", Kind("bool"), call.arguments[0]) if is_file else None
