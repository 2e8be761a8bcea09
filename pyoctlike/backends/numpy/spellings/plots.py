"""What is drawn, with pyplot."""

from __future__ import annotations

from pyoctlike.backends.numpy import operators
from pyoctlike.backends.numpy.code import Code, fill, filled, integer, listed, string
from pyoctlike.backends.numpy.conversion import extent, flat, length, matrix, numeric
from pyoctlike.backends.numpy.facts import Event
from pyoctlike.backends.numpy.kinds import CUBE, EMPTY, MATRIX, ROW, Kind
from pyoctlike.backends.numpy.spellings import styles
from pyoctlike.backends.numpy.spellings.call import Call, rule

FPLOT_POINTS = 500
_OF_ARROWS = {"color": "color", "linewidth": "linewidth", "displayname": "label"}
_OF_SCATTER = {"markerfacecolor": "facecolors", "markeredgecolor": "edgecolors"}
_OF_SCATTER |= {"linewidth": "linewidths", "markerfacealpha": "alpha", "displayname": "label"}
_OF_SURFACES = {"edgecolor": "edgecolor", "facealpha": "alpha", "linewidth": "linewidth"}
_OF_SURFACES |= {"linestyle": "linestyle"}


def _in_space(call: Call) -> str:
    return "axes_3d()" if call.did(Event.SHARES_FIGURE) else 'plt.axes(projection="3d")'


def _drawn(call: Call, *texts: str, is_in_space: bool = False) -> Code | None:
    """Without `hold`, a plot takes the place of the last one. The run says where it did."""
    context = call.context
    if not context.may_hoist or call.count > 1:
        return None
    needs_axes = not call.did(Event.SHARES_FIGURE) if is_in_space else call.did(Event.FLATTENS)
    first = ["plt.clf()" if needs_axes else "plt.cla()"] * call.did(Event.REPLACES)
    context.before += [*first, *texts[:-1]]
    kind = (
        styles.LINES
        if texts[-1].startswith(("plt.plot(", "plt.semilog", "plt.loglog")) and not texts[1:]
        else Kind("graphic")
    )
    return Code(texts[-1], kind) if call.count else call.lines(texts[-1])


def _split(given: list[Code]) -> tuple[list[Code], list[Code]]:
    """The arrays that come first, and the rest."""
    count = next((at for at, each in enumerate(given) if each.kind.of == "str"), len(given))
    return [numeric(each) for each in given[:count]], styles.lettered(given[count:])


def _points(call: Call, data: list[Code]) -> list[Code]:
    """Octave numbers the points from 1."""
    if len(data) == 2:
        return data
    y = call.context.named(data[0], "y", call.nodes[0])
    if y.kind.of == "complex":
        return [fill(f"np.{part}({{0}})", y.kind, y) for part in ("real", "imag")]
    return [
        operators.colon(integer(1), None, extent(y, 0) if y.kind.form is MATRIX else length(y)),
        y,
    ]


@rule
def lines(call: Call) -> Code | None:
    if len(call.nodes) == 3 and styles.is_forwarding(call.nodes[2]):
        function, data = call.context.function, list(map(call.context.value, call.nodes[:2]))
        is_forwarded = function is not None and styles.forwards_style(function)
        return (
            _drawn(call, f"plt.plot({_coordinates(data)}, *style, **properties)")
            if is_forwarded
            else None
        )
    rest, texts = call.arguments, []
    while rest:
        data, after = _split(rest)
        if not data:
            return None
        data, rest = data[:2], [*data[2:], *after]
        is_computed = bool(rest) and rest[0].kind.of == "str" and rest[0].string is None
        count = int(is_computed or (bool(rest) and styles.is_style(rest[0])))
        while count + 1 < len(rest) and rest[count].kind.of == "str":
            count += 2
        if data[1:] and data[0].kind.is_vector and data[1].kind.is_scalar:
            # Each point is a line of its own, as in Octave.
            x = call.context.named(data[0], "x")
            data = (
                [fill("[{0}]", x.kind, x), fill("np.full((1, len({0})), {1})", x.kind, x, data[1])]
                if x.kind.length != 1
                else data
            )
        arguments = [_coordinates(_points(call, data)), *styles.line_style(rest[:count])]
        texts.append(f"plt.{call.name}({', '.join(arguments)})")
        rest = rest[count:]
    return _drawn(call, *texts) if texts else None


def _coordinates(data: list[Code]) -> str:
    return ", ".join(f"[{listed(each.items)}]" if each.items else each.text for each in data)


@rule
def marks(call: Call) -> Code | None:
    """`stem`, `stairs` and `bar`. The word is pyplot's call, with a hole for the points."""
    data, rest = _split(call.arguments)
    rest = [each for each in rest if each.string not in ("filled", "fill", "grouped")]
    is_bar = call.name in ("bar", "barh")
    width = data.pop() if is_bar and len(data) == 3 and data[2].kind.is_scalar else None
    if len(data) not in (1, 2):
        return None
    data, ticks = _points(call, data), []
    is_spaced = is_bar and not data[0].kind.is_scalar and getattr(data[0].span, "step", 0) != 1
    if is_spaced and data[1].kind.form is not MATRIX:
        # Octave's width is a share of the gap between the bars.
        data = [call.context.named(data[0], "x", call.nodes[0]), data[1]]
        width = Code(f"bar_width({listed([data[0], *filter(None, [width])])})", Kind("float"))
    if is_bar and call.did(Event.GETS_LABELS):
        data = [call.context.named(data[0], "ticks"), data[1]]
        ticks = [f"plt.gca().set_{'x' if call.name == 'bar' else 'y'}ticks({flat(data[0]).text})"]
    if call.name == "bar" and data[1].kind.form is MATRIX and not rest and not width:
        return _drawn(call, f"grouped_bars({listed(data)})", *ticks)
    if any(each.kind.form in (MATRIX, CUBE) for each in data):
        return None
    has_style = bool(rest) and styles.is_style(rest[0])
    properties = styles.keywords(rest[has_style:])
    text = call.word.replace("{0}", listed(list(map(flat, data))))
    colours = [each for each in (rest[0].string or "" if has_style else "") if each in "krgbymcw"]
    if call.name == "stem":
        text = f'{text[:-1]}, "{colours[0]}")' if colours else text
        return _drawn(
            call, f"plt.setp({text}[:2], {', '.join(properties)})" if properties else text
        )
    more = [f"{'width' if call.name == 'bar' else 'height'}={width.text}"] if width else []
    more += [f'color="{each}"' for each in colours[:1]] + properties
    return _drawn(call, ", ".join([text[:-1], *more]) + ")", *ticks)


@rule
def scatter(call: Call) -> Code | None:
    data, rest = _split(call.arguments)
    axes = 3 if call.name == "scatter3" else 2
    rest = [each for each in rest if each.string != "filled"]
    style = rest.pop(0).string or "" if rest and styles.is_style(rest[0]) else ""
    if not axes <= len(data) <= axes + 2:
        return None
    arguments = [flat(each).text for each in data[:axes]]
    for name, each in zip("sc", data[axes:], strict=False):
        if name == "c" and each.items and each.kind.length == 3 and each.kind.form is ROW:
            arguments.append(f"color=({listed(each.items)})")
        elif each.kind.form is not EMPTY:
            arguments.append(f"{name}={each.text}")
    arguments += [f'c="{each}"' for each in style if each in "krgbymcw"]
    if marker := style.strip("krgbymcw "):
        arguments.append(f"marker={styles.style_text(string(marker))}")
    arguments += styles.keywords(rest, _OF_SCATTER)
    text = f"{_in_space(call) if axes == 3 else 'plt'}.scatter({', '.join(arguments)})"
    return _drawn(call, _made_current(call, text) if axes == 3 else text, is_in_space=axes == 3)


def _made_current(call: Call, text: str) -> str:
    """A colour bar and its limits belong to the current image."""
    return f"plt.sci({text})" if {"colorbar", "caxis", "clim"} & call.context.names else text


@rule
def quiver(call: Call) -> Code | None:
    data, rest = _split(call.arguments)
    if len(data) not in (4, 5) or (data[4:] and data[4].known != 0):
        return None
    style = rest.pop(0).string or "" if rest and styles.is_style(rest[0]) else ""
    colour = style.replace("-", "", 1)
    if colour not in ("", *"krgbymcw"):
        return None
    # Heads have matplotlib's size.
    pairs = zip(rest[::2], rest[1::2], strict=False)
    rest = [e for pair in pairs if (pair[0].string or "").lower() != "maxheadsize" for e in pair]
    arguments = [listed(data[:4]), *[f'color="{colour}"'] * bool(colour)]
    arguments += styles.keywords(rest, _OF_ARROWS)
    return _drawn(call, f"{'arrows' if data[4:] else 'plt.quiver'}({', '.join(arguments)})")


@rule
def curve_in_space(call: Call) -> Code | None:
    data, rest = _split(call.arguments)
    if len(data) != 3 or not all(each.kind.is_vector for each in data):
        return None
    return _drawn(
        call,
        f"{_in_space(call)}.plot({', '.join([listed(data), *styles.line_style(rest)])})",
        is_in_space=True,
    )


def _over_grid(call: Call) -> tuple[list[Code], list[Code]]:
    """Heights alone stand over the numbers of their columns and rows."""
    data, rest = _split(call.arguments)
    if len(data) == 1:
        z = call.twice(0, "heights")
        data = [*(operators.colon(integer(1), None, extent(z, axis)) for axis in (1, 0)), z]
    return data, rest


@rule
def surface(call: Call) -> Code | None:
    """The word is the method of 3-D axes, with a hole for the data."""
    data, rest = _over_grid(call)
    if len(data) != 3 or data[0].kind.is_vector != data[1].kind.is_vector:
        return None
    grid = (
        filled("[*np.meshgrid({0}, {1})]", *data[:2])[1:-1]
        if data[0].kind.is_vector
        else listed(data[:2])
    )
    text = f"{_in_space(call)}.{call.word.replace('{0}', f'{grid}, {matrix(data[2]).text}')}"
    text = ", ".join([text[:-1], *styles.keywords(rest, _OF_SURFACES)]) + ")"
    return _drawn(call, _made_current(call, text), is_in_space=True)


@rule
def contour(call: Call) -> Code | None:
    data, rest = _over_grid(call)
    if len(data) not in (3, 4):
        return None
    arguments = [listed([*data[:2], matrix(data[2])])]
    if data[3:]:
        levels = data[3]
        texts = dict.fromkeys(each.text for each in levels.items or ())
        is_one = len(texts) == 1
        template = "{0}" if levels.kind.is_scalar or "space(" in levels.raw else "np.unique({0})"
        arguments.append(
            f"levels={f'[{next(iter(texts))}]' if is_one else filled(template, levels)}"
        )
    if rest and styles.is_style(rest[0]):
        if rest[0].string not in tuple("krgbymcw"):
            return None
        arguments.append(f"colors={rest.pop(0).text}")
    names = {
        "linewidth": "linewidths",
        "linecolor": "colors",
        "color": "colors",
        "linestyle": "linestyles",
    }
    return _drawn(call, f"plt.{call.name}({', '.join(arguments + styles.keywords(rest, names))})")


@rule
def image(call: Call) -> Code | None:
    at = 2 * (call.name == "imagesc" and len(call.nodes) > 2)
    if len(call.nodes) - at not in (1, 2):
        return None
    is_placed = at or call.did(Event.SHARES_AXES)
    picture = call.twice(at, "picture") if is_placed else call.arguments[at]
    limits = call.arguments[at + 1 :]
    if limits and len(limits[0].items or ()) != 2:
        return None
    is_colour = picture.kind.form is CUBE
    arguments = [picture.text if is_colour else matrix(picture).text]
    if limits and limits[0].items:
        arguments += [f"vmin={limits[0].items[0].text}", f"vmax={limits[0].items[1].text}"]
    elif call.name == "imshow" and not is_colour:
        arguments += ["vmin=0", "vmax=1"]
    if is_placed:
        edges = [arguments[0], *(_coordinates([flat(each)]) for each in call.arguments[:at])]
        arguments.append(f"extent=pixel_edges({', '.join(edges)})")
    if call.name == "imshow":
        arguments += ['cmap="gray"'] * (not is_colour)
    else:
        arguments.append('aspect="auto"')
    return _drawn(call, f"plt.imshow({', '.join(arguments)})")


@rule
def hist(call: Call) -> Code | None:
    data, rest = _split(call.arguments)
    if (
        call.count
        or rest
        or len(data) not in (1, 2)
        or not data[0].kind.is_vector
        or not all(each.kind.is_scalar for each in data[1:])
    ):
        return None
    return _drawn(call, f"plt.hist({listed(data)})")


@rule
def polygon(call: Call) -> Code | None:
    data, rest = _split(call.arguments)
    if len(data) + len(rest) != 3 or not all(each.kind.is_vector for each in data):
        return None
    if data[2:] and data[2].kind.length != 3:
        return None
    colour = data[2] if data[2:] else rest[0]
    return _drawn(call, f"plt.fill({_coordinates(data[:2])}, color={_coordinates([colour])})")


@rule
def line(call: Call) -> Code | None:
    """It never takes the place of a plot."""
    data, rest = _split(call.arguments)
    if len(data) != 2 or (rest and styles.is_style(rest[0])):
        return None
    return _drawn(call, f"plt.plot({', '.join([_coordinates(data), *styles.keywords(rest)])})")


@rule
def arrays_drawn(call: Call) -> Code | None:
    """The word is how many arrays it takes, and pyplot's function."""
    count, name = call.word.split()
    data, rest = _split(call.arguments)
    return _drawn(call, f"{name}({listed(data)})") if len(data) == int(count) and not rest else None


@rule
def fplot(call: Call) -> Code | None:
    """At evenly spaced points, where Octave adds points until the curve looks smooth."""
    from pyoctlike.backends.numpy.calls import by_handle

    context, given = call.context, call.arguments
    if len(given) < 2 or given[0].kind.of != "handle" or len(given[1].items or ()) != 2:
        return None
    points, each = context.fresh("points"), context.fresh("point")
    function = given[0]
    value = by_handle(context, function, call.node, [Code(each, Kind("float"))], 1)[0]
    if value.outputs or not value.kind.is_scalar or not value.raw.endswith(f"({each})"):
        return None
    context.before.append(f"{points} = np.linspace({listed(given[1].items or ())}, {FPLOT_POINTS})")
    arguments = [
        points,
        f"np.vectorize({function.text}, otypes=[float])({points})",
        *styles.line_style(given[2:]),
    ]
    return _drawn(call, f"plt.plot({', '.join(arguments)})")
