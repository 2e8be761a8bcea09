"""Figures, axes, and what is written on them."""

from __future__ import annotations

from pyoctlike.backends.numpy import operators
from pyoctlike.backends.numpy.code import Code, fill, filled, integer, listed, string, truth_value
from pyoctlike.backends.numpy.conversion import count, numeric
from pyoctlike.backends.numpy.facts import Event
from pyoctlike.backends.numpy.kinds import MATRIX, Kind
from pyoctlike.backends.numpy.spellings import styles
from pyoctlike.backends.numpy.spellings.call import Call, rule
from pyoctlike.backends.numpy.spellings.styles import LEGEND_PROPERTIES, LINES
from pyoctlike.syntax import tree as t
from pyoctlike.syntax.traversal import called_name

_SAME_MAPS = "autumn bone cool copper flag gray hot hsv jet pink spring summer turbo viridis winter"
_MAPS = {"default": "viridis", "grey": "gray"} | {name: name for name in _SAME_MAPS.split()}
_PLACES = {
    "north": "upper center",
    "south": "lower center",
    "east": "center right",
    "west": "center left",
}
_PLACES |= {
    f"{a}{b}": f"{c} {d}"
    for a, c in (("north", "upper"), ("south", "lower"))
    for b, d in (("east", "right"), ("west", "left"))
}
_OF_WINDOWS = {"name", "numbertitle", "position", "outerposition", "units", "visible", "color"}


@rule
def pyplot(call: Call) -> Code | None:
    """The word is the call for no arguments."""
    return None if call.nodes else call.lines(call.word)


@rule
def figure(call: Call) -> Code | None:
    numbers = [count(each) for each in call.arguments[:1] if each.kind.is_number]
    numbers += [each for each in call.arguments[:1] if each.kind.of == "graphic"]
    # The rest may only be about the window.
    names = {(each.string or "").lower() for each in call.arguments[len(numbers) :: 2]}
    if not names <= _OF_WINDOWS:
        return None
    text = f"plt.figure({listed(numbers)})"
    return Code(text, Kind("graphic")) if call.count else call.lines(text)


def _last_code(call: Call) -> str:
    """The line before, which keeps its indentation if it belongs to an inner block."""
    lines = call.context.lines
    code = (each for each in reversed(lines.texts) if each.strip()[:1] not in ("", "#"))
    return next(code, "").removeprefix(" " * lines.indent)


@rule
def close(call: Call) -> Code | None:
    """What is open is shown first, since nothing else would show it."""
    if [each.string for each in call.arguments] not in ([], ["all"]):
        return None
    texts = ["plt.show()", f"plt.close({listed(call.arguments)})"]
    last = _last_code(call)
    if not call.did(Event.REPLACES) or last == 'plt.close("all")':
        return call.lines()
    return call.lines(*texts[last == texts[0] :])


@rule
def subplot(call: Call) -> Code | None:
    given = call.arguments
    if len(given) not in (1, 3) or not all(each.kind.is_scalar for each in given[:2]):
        return None
    texts = [count(each).text for each in given if each.kind.is_scalar]
    if len(texts) < len(given):
        ends = given[2].items or (given[2].span or ())[:2]
        places = [each.whole or 0 for each in ends if isinstance(each, Code)]
        if not places or not all(places):
            return None
        texts.append(f"({min(places)}, {max(places)})")
    text = f"plt.subplot({', '.join(texts)})"
    if call.did(Event.COVERS):
        call.context.before.append("plt.clf()")
    return Code(text, Kind("graphic")) if call.count else call.lines(text)


@rule
def pause(call: Call) -> Code | None:
    """A figure that a later plot replaces would otherwise never be seen."""
    return call.lines(*["plt.show()"] * call.did(Event.ENDS_FIGURES))


@rule
def caption(call: Call) -> Code | None:
    if not call.nodes:
        return None
    if call.name == "zlabel" and call.did(Event.ON_FLAT_AXES) and not call.did(Event.IN_SPACE):
        return call.lines()
    arguments = [styles.label(call.arguments[0]), *styles.keywords(call.arguments[1:])]
    if call.arguments[0].string is None and "$" in arguments[0]:
        arguments.append("parse_math=False")
    return call.lines(f"{call.word}({', '.join(arguments)})")


@rule
def text(call: Call) -> Code | None:
    if len(call.nodes) < 3 or not all(each.kind.is_scalar for each in call.arguments[:2]):
        return None
    x, y, words, *rest = call.arguments
    return call.lines(
        f"plt.text({', '.join([x.text, y.text, styles.label(words), *styles.of_text(rest)])})"
    )


def _place(location: Code) -> str:
    return string(_PLACES.get((location.string or "").lower().removesuffix("outside"), "best")).text


@rule
def legend(call: Call) -> Code | None:
    given, options = list(call.arguments), []
    while len(given) > 1 and (key := (given[-2].string or "").lower()) in LEGEND_PROPERTIES:
        if key == "location":
            options.append(f"loc={_place(given[-1])}")
        elif key == "fontsize":
            options.append(f"fontsize={given[-1].text}")
        del given[-2:]
    if len(given) == 1 and given[0].string in ("boxoff", "boxon"):
        return call.lines(f"plt.gca().get_legend().set_frame_on({given[0].string == 'boxon'})")
    if len(given) == 1 and given[0].kind.of == "cell" and given[0].items:
        given = list(given[0].items)
    if len(given) == 1 and given[0].string in (
        "off",
        "hide",
        "toggle",
        "left",
        "right",
    ):
        return None
    name = "legend_in_order" if call.did(Event.NAMES_MIXTURE) else "plt.legend"
    if len(given) == 1 and given[0].kind.of == "cell":
        return call.lines(f"{name}({', '.join([given[0].text, *options])})")
    labels = [styles.label(each) for each in given if each.string != "show"]
    arguments = [f"[{', '.join(labels)}]"] * bool(labels) + options
    text = f"{name if labels else 'plt.legend'}({', '.join(arguments)})"
    return Code(text, styles.LEGEND) if call.count else call.lines(text)


@rule
def axis(call: Call) -> Code | None:
    texts = []
    for each in call.arguments:
        if each.string == "square":
            texts.append(
                f"plt.gca().set_box_aspect({(1, 1, 1) if call.did(Event.IN_SPACE) else 1})"
            )
        elif each.string in ("xy", "ij"):
            texts.append(f"plt.gca().yaxis.set_inverted({each.string == 'ij'})")
        elif each.string == "equal":
            # pyplot's `axis("equal")` would override the limits.
            texts.append('plt.gca().set_aspect("equal")')
        elif each.string in ("image", "off", "on", "tight", "auto"):
            texts.append(f"plt.axis({each.text})")
        elif each.items and {"np.inf", "-np.inf"} & {item.text for item in each.items}:
            # An infinite limit is one that the data decide.
            limits_ = ["None" if item.text.endswith("np.inf") else item.text for item in each.items]
            pairs = zip("xy", limits_[::2], limits_[1::2], strict=False)
            texts += [f"plt.{n}lim({a}, {b})" for n, a, b in pairs if (a, b) != ("None", "None")]
        elif each.kind.is_number and each.kind.is_vector and each.kind.length in (None, 2, 4):
            limits = f"[{listed(each.items)}]" if each.items else each.text
            texts.append(f"plt.{'xlim' if each.kind.length == 2 else 'axis'}({limits})")
        else:
            return None
    return call.lines(*texts) if texts else None


@rule
def setting(call: Call) -> Code | None:
    """The word is pyplot's function of one vector."""
    if len(call.nodes) != 1 or call.arguments[0].kind.of == "str":
        return None
    values = numeric(call.arguments[0])
    if any(each.text.endswith("np.inf") for each in values.items or ()):
        limits = ("None" if e.text.endswith("np.inf") else e.text for e in values.items or ())
        return call.lines(f"{call.word}({', '.join(limits)})")
    return call.lines(
        f"{call.word}({f'[{listed(values.items)}]' if values.items else values.text})"
    )


@rule
def switch(call: Call) -> Code | None:
    if call.name == "grid" and [each.string for each in call.arguments] == ["minor"]:
        return call.lines("plt.minorticks_on()", 'plt.grid(True, which="minor")')
    state = {"": "", "on": "True", "off": "False"}.get(
        " ".join(str(e.string) for e in call.arguments)
    )
    return None if state is None else call.lines(f"{call.word}({state})")


@rule
def colormap(call: Call) -> Code | None:
    if len(call.nodes) != 1:
        return None
    node, name = call.nodes[0], called_name(call.nodes[0])
    is_function = name is not None and not call.context.is_variable(name.name)
    word = name.name if name and is_function else node.value if type(node) is t.String else ""
    return call.lines(f"plt.set_cmap({string(_MAPS[word]).text})") if word in _MAPS else None


@rule
def hsv(call: Call) -> Code | None:
    if len(call.nodes) != 1:
        return None
    size, at = (
        call.context.named(count(call.arguments[0]), "count", call.nodes[0]),
        call.context.fresh("k"),
    )
    hue = fill("{0} / {1}", Kind("float"), at, size).text
    return Code(
        f"hsv_to_rgb([({hue}, 1, 1) for {at} in range({size.text})])", Kind("float", MATRIX)
    )


@rule
def clf(call: Call) -> Code | None:
    if len(call.nodes) > 1 or not all(
        each.kind.of in ("int", "graphic") for each in call.arguments
    ):
        return None
    return call.lines(*(f"plt.figure({each.text})" for each in call.arguments), "plt.clf()")


_OF_AXES = {"xtick": "plt.xticks({0})", "ytick": "plt.yticks({0})", "xlim": "plt.xlim({0})"}
_OF_AXES |= {"ylim": "plt.ylim({0})", "fontsize": "plt.tick_params(labelsize={0})"}
_OF_AXES |= {f"{n}ticklabel": f"plt.gca().set_{n}ticklabels({{0}})" for n in "xy"}
_OF_AXES |= {f"{n}dir": f"plt.gca().{n}axis.set_inverted({{0}})" for n in "xy"}
_OF_AXES |= {f"{n}scale": f"plt.{n}scale({{0}})" for n in "xy"}


@rule
def set_(call: Call) -> Code | None:
    """Only the commonest properties of the current axes and figure, and those of a line."""
    owner = called_name(call.nodes[0]) if len(call.nodes) % 2 else None
    if owner is None:
        return None
    given = list(map(call.context.value, call.nodes[1:]))
    names = [(each.string or "").lower() for each in given[::2]]
    if call.context.is_variable(owner.name):
        drawn = call.context.value(call.nodes[0])
        if drawn.kind == styles.LEGEND and names == ["location"]:
            return call.lines(f"{drawn.text}.set_loc({_place(given[1])})")
        if drawn.kind != LINES:
            return None
        return call.lines(f"plt.setp({', '.join([drawn.text, *styles.keywords(given)])})")
    if owner.name == "gcf" and set(names) <= _OF_WINDOWS:
        return call.lines()
    templates = [_OF_AXES.get(each, "") for each in names]
    if owner.name != "gca" or not all(templates):
        return None
    values = [each if each.kind.of in ("cell", "str") else numeric(each) for each in given[1::2]]
    for at, name in enumerate(names):
        if name.endswith("dir"):
            if values[at].string is None:
                return None
            values[at] = truth_value(str(values[at].string).lower() == "reverse")
    return call.lines(*map(filled, templates, values))


@rule
def tick_labels(call: Call) -> Code | None:
    is_texts = [each.kind.of for each in call.arguments] == ["cell"]
    return call.lines(filled(_OF_AXES[call.name[:-1]], call.arguments[0])) if is_texts else None


@rule
def view(call: Call) -> Code | None:
    """Octave measures the azimuth from the negative y axis."""
    angles = call.arguments[0].items or () if len(call.nodes) == 1 else call.arguments
    if [each.whole for each in call.arguments] == [3]:
        return call.lines("plt.gca().view_init(elev=30, azim=-127.5)")
    if len(angles) != 2 or not all(each.kind.is_scalar for each in angles):
        return None
    turned = operators.add(angles[0], integer(90), -1)
    return call.lines(f"plt.gca().view_init(elev={angles[1].text}, azim={turned.text})")


@rule
def save_figure(call: Call) -> Code | None:
    """`saveas` and `print`. Without an ending, matplotlib writes a PNG file."""
    context, nodes, owner = call.context, call.nodes, "plt"
    if nodes and getattr(called_name(nodes[0]), "name", "") == "gcf":
        nodes = nodes[1:]
    given = list(map(context.value, nodes))
    if given and given[0].kind == Kind("graphic"):
        owner = given.pop(0).text
    flags = [each.string for each in given if each.string and each.string.startswith("-")]
    names = [each for each in given if each.string not in flags]
    if call.name == "saveas" and len(names) == 2 and names[1].string:
        flags.append(f"-d{names.pop().string}")
    endings = [
        each[2:].replace("epsc", "eps").replace("jpeg", "jpg") for each in flags if each[:2] == "-d"
    ]
    dots = [f", dpi={each[2:]}" for each in flags if each[:2] == "-r" and each[2:].isdigit()]
    if [each.kind.of for each in names] != ["str"] or len(endings + dots) < len(flags):
        return None
    name = names[0]
    if name.string is not None and "." not in name.string and endings:
        name = string(f"{name.string}.{endings[0]}")
    if name.string and "." in name.string:
        endings.append(name.string.rpartition(".")[2])
    if not set(endings) <= {"png", "jpg", "pdf", "svg", "eps"}:
        return None
    return call.lines(f"{owner}.savefig({filled('HERE / {0}', name)}{''.join(dots)})")
