"""JUnit's XML, as CI services read it."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple
from xml.etree import ElementTree


class Case(NamedTuple):
    # Its `classname` and `name`, and any others.
    attributes: Mapping[str, str]
    ending: Literal["", "failure", "skipped"] = ""
    message: str = ""
    detail: str = ""


def printable(text: str) -> str:
    """Spell out control characters and stray bytes, which terminals obey and XML forbids."""
    unsafe = r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]"
    return re.sub(unsafe, lambda match: ascii(match[0])[1:-1], text)


def junit_text(title: str, versions: Mapping[str, str], cases: Sequence[Case]) -> str:
    def add(parent: ElementTree.Element, tag: str, **attributes: str) -> ElementTree.Element:
        clean = {name: printable(value) for name, value in attributes.items()}
        return ElementTree.SubElement(parent, tag, clean)

    root, endings = ElementTree.Element("testsuites"), [case.ending for case in cases]
    counts = {"failures": str(endings.count("failure")), "skipped": str(endings.count("skipped"))}
    suite = add(root, "testsuite", name=title, tests=str(len(cases)), **counts)
    properties = add(suite, "properties")
    for name, version in versions.items():
        add(properties, "property", name=name, value=version)
    for case in cases:
        element = add(suite, "testcase", **case.attributes)
        if case.ending:
            add(element, case.ending, message=case.message).text = printable(case.detail) or None
    ElementTree.indent(root)
    return ElementTree.tostring(root, "utf-8", xml_declaration=True).decode() + "\n"
