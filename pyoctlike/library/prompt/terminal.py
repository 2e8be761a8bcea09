"""Editing at a terminal: blocks, history and completion, while the figures' windows respond."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterable, Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.eventloop import InputHookContext
from prompt_toolkit.filters import is_searching
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.shortcuts import CompleteStyle

from pyoctlike.runtime import cache, functions
from pyoctlike.runtime.stops import Place
from pyoctlike.syntax.entries import Entry
from pyoctlike.syntax.lexer import BLOCK_ENDS, KEYWORDS, Lexer
from pyoctlike.values import Struct, field_names

_GRAPHICS = "pyoctlike.library.graphics.session"
_POLL_SECONDS = 0.02
_INDENT = "  "
_NAME_AT_END = re.compile(r"(?<![\w.])[A-Za-z_][\w.]*$")
_PATH_AT_END = re.compile(r"""[^\s'"]*$""")


class Terminal:
    def __init__(self) -> None:
        self._session = PromptSession[str](
            history=_history(),
            key_bindings=_keys(),
            multiline=True,
            enable_history_search=True,
            complete_while_typing=False,
            complete_style=CompleteStyle.READLINE_LIKE,
        )

    def read(self, label: str, place: Place) -> str:
        return self._session.prompt(label, completer=Names(place), inputhook=_serve_windows)


def _history() -> History:
    path = os.path.join(cache.folder(), "history")
    try:
        os.makedirs(cache.folder(), mode=0o700, exist_ok=True)
        os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
    except OSError:
        return InMemoryHistory()
    return FileHistory(path)


def _keys() -> KeyBindings:
    keys = KeyBindings()

    @keys.add("enter", filter=~is_searching)
    def run_or_go_on(event: KeyPressEvent) -> None:
        buffer = event.current_buffer
        _align_block_end(buffer)
        if Entry(buffer.text).is_complete:
            buffer.validate_and_handle()
        else:
            depth = Entry(buffer.document.text_before_cursor).open_blocks
            buffer.insert_text("\n" + _INDENT * depth)

    return keys


def _align_block_end(buffer: Buffer) -> None:
    """`end`, `else` and their kin stand under the word that opened the block."""
    line = buffer.document.current_line_before_cursor
    if line.startswith(_INDENT) and Lexer(line + "\n").scan()[0].kind in BLOCK_ENDS:
        depth = Entry(buffer.document.text_before_cursor.removesuffix(line)).open_blocks
        buffer.delete_before_cursor(len(line))
        buffer.insert_text(_INDENT * (depth - 1) + line.lstrip())


def _serve_windows(context: InputHookContext) -> None:
    graphics = sys.modules.get(_GRAPHICS)
    while graphics and not context.input_is_ready() and graphics.idle(_POLL_SECONDS):
        pass


class Names(Completer):
    """Variables, their fields, functions and keywords; in a text or after a command, files too."""

    def __init__(self, place: Place) -> None:
        self._workspace = place.workspace

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        line = document.current_line_before_cursor
        kinds = [token.kind for token in Lexer(line + "\n").scan()]
        # An open quotation mark is the usual reason for an error.
        is_in_text = kinds[-1] == "error"
        if (is_in_text or "command" in kinds) and (path := _PATH_AT_END.search(line)):
            files = PathCompleter(expanduser=True)
            yield from files.get_completions(Document(path[0]), complete_event)
        if not is_in_text and (typed := _NAME_AT_END.search(line)):
            for name in sorted({*self._names(typed[0])}):
                if name.startswith(typed[0]):
                    yield Completion(name[len(typed[0]) :], display=name)

    def _names(self, typed: str) -> Iterable[str]:
        root, *fields = typed.split(".")
        if not fields or (value := self._workspace.get(root)) is None:
            return [*self._workspace.names(), *KEYWORDS, *functions.known_names()]
        for field in fields[:-1]:
            if not isinstance(value, Struct) or field not in field_names(value):
                return []
            value = value.field(field)
        owner = typed.rpartition(".")[0]
        return [f"{owner}.{each}" for each in field_names(value)] if type(value) is Struct else []
