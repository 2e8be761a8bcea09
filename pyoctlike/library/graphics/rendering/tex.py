"""Octave's TeX labels as matplotlib text. Whatever is not markup stays as it was written."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from matplotlib.mathtext import MathTextParser

from pyoctlike.values import encode

_GREEK = """alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma
    tau upsilon phi chi psi omega"""
_SIGNS = """vartheta ϑ varpi ϖ varsigma ς aleph ℵ wp ℘ Re ℜ Im ℑ partial ∂ infty ∞ prime ′ nabla ∇
    surd √ sqrt √ angle ∠ forall ∀ exists ∃ neg ¬ int ∫ sum ∑ pm ± cdot ⋅ times × ast ∗ circ ∘ deg °
    bullet ∙ div ÷ cap ∩ cup ∪ vee ∨ wedge ∧ otimes ⊗ oplus ⊕ oslash ⊘ leq ≤ geq ≥ neq ≠ equiv ≡
    sim ∼ approx ≈ cong ≅ propto ∝ perp ⊥ mid ∣ subset ⊂ subseteq ⊆ supset ⊃ supseteq ⊇ in ∈ notin ∉
    ni ∋ leftarrow ← Leftarrow ⇐ rightarrow → Rightarrow ⇒ leftrightarrow ↔ Leftrightarrow ⇔
    uparrow ↑ downarrow ↓ lfloor ⌊ rfloor ⌋ lceil ⌈ rceil ⌉ langle ⟨ rangle ⟩ ldots … dots …
    copyright © clubsuit ♣ diamondsuit ♢ heartsuit ♡ spadesuit ♠""".split()  # noqa: SIM905
_SYMBOLS = dict(zip(_SIGNS[::2], _SIGNS[1::2], strict=True)) | {
    spelling: unicodedata.lookup(f"GREEK {case} LETTER {name.replace('lambda', 'lamda')}")
    for name in _GREEK.split()
    for spelling, case in ((name, "SMALL"), (name.title(), "CAPITAL"))
}
_FONTS = {r"\bf": "mathbf", r"\it": "mathit", r"\sl": "mathit", r"\rm": ""}
_TOKEN = re.compile(
    r"\\(?:color(?:\[rgb\])?|fontname|fontsize)\{[^}]*\}"
    rf"|\\(?:{'|'.join(sorted(_SYMBOLS, key=len, reverse=True))}|bf|it|sl|rm|[\\{{}}_^])|."
)
_IN_MATH = {each: "\\" + each for each in " #$%_{}"} | {"\\": r"\backslash "}
_IN_MATH |= {"^": "ˆ", "~": "∼", "'": "′", "-": "{-}", "`": "‘", '"': "″"}
_DEEPEST = 8
_parser = MathTextParser("path")


def _character(token: str) -> str:
    """What a token that is no markup shows."""
    if len(token) == 1:
        return token
    return _SYMBOLS.get(token[1:], token[1] if len(token) == 2 else "")


def _pieces(tokens: Iterator[str], font: str, depth: int) -> Iterator[tuple[str, bool]]:
    """The text up to the closing brace, in pieces, each with whether it is mathtext."""
    if depth > _DEEPEST:
        raise ValueError("nested too deeply")
    for token in tokens:
        if token == "}" and depth:
            return
        if token == "{":
            yield from _pieces(tokens, font, depth + 1)
        elif token in _FONTS:
            font = _FONTS[token]
        elif token in ("^", "_") and (first := next(tokens, None)):
            inner = _pieces(tokens if first == "{" else iter([first]), font, depth + 1)
            script = "".join(text if is_math else _math(text, "") for text, is_math in inner)
            yield (f"{{}}{token}{{{script}}}" if script else ""), bool(script)
        elif text := _character(token):
            yield (_math(text, font), True) if font else (text, False)


def _math(text: str, font: str) -> str:
    return rf"\{font or 'mathdefault'}{{{_IN_MATH.get(text, text)}}}" if text else ""


def _from_tex(line: str) -> str:
    tokens = _TOKEN.findall(line)
    if tokens.count("{") != tokens.count("}"):
        return _literal(line)
    pieces = list(_pieces(iter(tokens), "", 0))
    if not any(is_math for _, is_math in pieces):
        return _literal("".join(text for text, _ in pieces))
    marked = [
        f"${text if is_math else _math(text, '')}$" if is_math or text in ("\\", "$") else text
        for text, is_math in pieces
    ]
    return re.sub(r"(?<!\\)\$\$", "", "".join(marked))


def _literal(line: str) -> str:
    return line.replace("$", r"\$")


@lru_cache(maxsize=1024)
def _line(line: str, interpreter: str) -> str:
    if interpreter == "none" or not re.search(r"[\\^_{$]", line):
        return _literal(line)
    try:
        shown = line if interpreter == "latex" else _from_tex(line)
        if re.search(r"(?<!\\)\$", shown):
            _parser.parse(shown)
    except (ValueError, RecursionError):
        return _literal(line)
    return shown


def shown_text(string: str | list[str], interpreter: str = "tex") -> str:
    text = string if isinstance(string, str) else "\n".join(string)
    text = re.sub(r"[\x00-\x09\x0b-\x1f\x7f]", " ", encode(text).decode(errors="replace"))
    return "\n".join(_line(line, interpreter) for line in text.split("\n"))
