"""Line styles, properties and labels, as matplotlib takes them."""

from __future__ import annotations

import re
from functools import lru_cache

from pyoctlike.backends.numpy.code import Code, listed, string
from pyoctlike.backends.numpy.kinds import COLUMN, ROW, Kind, NotPlain
from pyoctlike.syntax import tree as t
from pyoctlike.syntax import walk

_STYLE = re.compile(r"--|-\.|[-:+o*.xsd^v<>phkrgbymcw ]")
_MARKERS = {"d": "D", "p": "*", "h": "H"}
_SAME = """color linestyle linewidth marker markeredgecolor markerfacecolor markersize fontsize
    fontweight"""
PROPERTIES = {name: name for name in _SAME.split()} | {"displayname": "label"}
PROPERTIES |= {"fontname": "fontfamily", "fontangle": "fontstyle", "rotation": "rotation"}
PROPERTIES |= {"horizontalalignment": "ha", "facecolor": "facecolor", "edgecolor": "edgecolor"}
_ALIGNMENTS = {'va="middle"': 'va="center"', 'va="cap"': 'va="top"'}
_OF_BOXES = {"backgroundcolor": "facecolor", "edgecolor": "edgecolor"}
LEGEND_PROPERTIES = ("location", "fontsize", "orientation")
# What `plot` and `legend` give.
LINES = Kind("graphic", ROW)
LEGEND = Kind("graphic", COLUMN)
_TEX = re.compile(r"(?:\\[a-zA-Z]+|[a-zA-Z0-9](?=[_^]))(?:[_^](?:\{[\w+-]*\}|\w))*")
_SYMBOLS = """alpha beta gamma delta epsilon zeta eta theta kappa lambda mu nu xi pi rho sigma tau
    phi chi psi omega Gamma Delta Theta Lambda Pi Sigma Phi Psi Omega infty leq geq pm times"""


COLOUR_LETTERS = {
    name: name[0] for name in ("red", "green", "blue", "yellow", "magenta", "cyan", "white")
} | {"black": "k"}


def lettered(given: list[Code]) -> list[Code]:
    """With a colour's letter for its name, unless it is the value of a property."""
    before = ["", *((each.string or "").lower() for each in given)]
    return [
        string(COLOUR_LETTERS[each.string])
        if each.string in COLOUR_LETTERS and not name.endswith("color")
        else each
        for name, each in zip(before, given, strict=False)
    ]


def is_style(code: Code) -> bool:
    return code.string is not None and not _STYLE.sub("", code.string)


def style_text(code: Code) -> str:
    return string("".join(_MARKERS.get(each, each) for each in code.string or "").strip()).text


def keywords(given: list[Code], names: dict[str, str] = PROPERTIES) -> list[str]:
    texts = {}
    for name, value in zip(given[::2], given[1::2], strict=False):
        keyword = names.get((name.string or "").lower())
        if (name.string or "").lower() == "interpreter" and value.string == "tex":
            continue
        if keyword is None:
            raise NotPlain(f"the property {name.text} has no plain form")
        texts[keyword] = f"({listed(value.items)})" if value.items else value.text
    if len(given) % 2:
        raise NotPlain("a property has no value")
    return [f"{keyword}={text}" for keyword, text in texts.items()]


def of_text(given: list[Code]) -> list[str]:
    names = PROPERTIES | {"verticalalignment": "va", "backgroundcolor": "backgroundcolor"}
    texts = [_ALIGNMENTS.get(each, each) for each in keywords(given, names)]
    # A frame belongs to the box behind the text.
    box = {_OF_BOXES.get(key): value for key, _, value in (e.partition("=") for e in texts)}
    if "edgecolor" not in box:
        return texts
    frame = (
        f'"facecolor": {box.get("facecolor", string("none").text)}, "edgecolor": {box["edgecolor"]}'
    )
    return [e for e in texts if e.partition("=")[0] not in _OF_BOXES] + [f"bbox={{{frame}}}"]


def line_style(given: list[Code]) -> list[str]:
    """What follows a line's data. Octave's markers are hollow unless they are given a colour."""
    given = lettered(given)
    if len(given) % 2 and given[0].kind.of == "str" and given[0].string is None:
        return [given[0].text, *keywords(given[1:])]
    has_style = bool(given) and is_style(given[0])
    texts = [style_text(given[0])] if has_style else []
    texts += keywords(given[has_style:])
    style = given[0].string or "" if has_style else ""
    if set(style) & set("+o*xsd^v<>ph") and not set(style) & set("-:"):
        # With no line, Octave's width is that of the markers' strokes.
        texts = [re.sub("^linewidth=", "markeredgewidth=", each) for each in texts]
    is_hollow = set(style) & set("osd^v<>ph")
    if is_hollow and not any(each.startswith("markerfacecolor=") for each in texts):
        texts.append('fillstyle="none"')
    return texts


def label(code: Code) -> str:
    """Octave reads TeX anywhere in a label, and matplotlib only between dollar signs."""
    if (
        code.kind.of == "cell"
        and code.items
        and all(each.string is not None for each in code.items)
    ):
        return label(string("\n".join(str(each.string) for each in code.items)))
    if code.kind.of != "str":
        raise NotPlain("a label is not a plain text")
    if code.string is None:
        return code.text

    def enclosed(found: re.Match[str]) -> str:
        commands = re.findall(r"\\([a-zA-Z]+)", found[0])
        is_known = set(commands) <= set(_SYMBOLS.split()) and not re.search(r"[_^].*[_^]", found[0])
        return f"${found[0]}$" if is_known and len(found[0]) > 1 else found[0]

    text = _TEX.sub(enclosed, code.string.replace("$", "\0")).replace("$$", "")
    needs_escape = "$" in text or text.count("\0") > 1
    return string(text.replace("\0", r"\$" if needs_escape else "$")).text


def is_forwarding(node: t.Expression) -> bool:
    """Whether it is `varargin{:}`."""
    match node:
        case t.Index(t.Name("varargin"), [t.Colon()], True):
            return True
    return False


@lru_cache(maxsize=1000)
def forwards_style(function: t.Function) -> bool:
    """Whether all that a function does with `varargin` is to end a call of `plot` with it."""
    nodes = list(walk(function))
    mentions = sum(type(each) is t.Name and each.name == "varargin" for each in nodes)
    plots = [
        each for each in nodes if type(each) is t.Index and getattr(each.base, "name", "") == "plot"
    ]
    forwarded = sum(len(each.arguments) == 3 and is_forwarding(each.arguments[2]) for each in plots)
    return function.parameters[-1:] == ["varargin"] and mentions == forwarded > 0
