"""Lending variables to code that cannot work on their own workspace, and taking them back."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, Protocol

from pyoctlike.runtime.workspace import Held, OpenWorkspace, Workspace
from pyoctlike.values.calls import Call


class Lender(Protocol):
    def __call__(self, name: str) -> tuple[Held | None, bool]:
        """A variable's value, and whether it has been moved out and so must be given back."""


class Loan:
    def __init__(self, owner: Workspace, borrower: Workspace, lend: Lender | None = None) -> None:
        self._owner, self._borrower = owner, borrower
        self._lend = lend or (lambda name: (owner.held(name), False))
        self._global_names = owner.global_names
        self._asked: set[str] = set()
        # What the borrower was given. None stands for a value that the owner no longer has.
        self._given: dict[str, Held | None] = {}

    def extend(self, names: Iterable[str]) -> None:
        for name in names:
            if name in self._asked:
                continue
            self._asked.add(name)
            if name in self._global_names:
                self._borrower.link_global(name)
                self._given[name] = None
                continue
            value, is_moved = self._lend(name)
            if value is not None:
                self._borrower.put(name, value)
                self._given[name] = None if is_moved else self._borrower.held(name)

    def settle(self, remove: Callable[[str], None]) -> None:
        owner, borrower = self._owner, self._borrower
        linked = borrower.global_names
        for name in sorted({*self._given, *borrower.names()} - linked):
            value = borrower.held(name)
            if value is None or name in self._global_names:
                remove(name)
            if value is not None and value is not self._given.get(name):
                owner.put(name, value)
        for name in sorted(linked - self._global_names):
            owner.link_global(name)


class BorrowedWorkspace(OpenWorkspace):
    """An open stand-in for another workspace, which takes each variable when it is first needed."""

    def __init__(self, owner: Workspace, lend: Lender) -> None:
        super().__init__(owner.function_name)
        self.owner = owner
        self._loan: Loan | None = Loan(owner, self, lend)

    def need(self, names: Iterable[str]) -> None:
        if self._loan:
            self._loan.extend(names)

    @property
    def call(self) -> Call | None:
        return self.owner.call

    @property
    def global_names(self) -> frozenset[str]:
        self.need(self.owner.global_names)
        return super().global_names

    def names(self) -> list[str]:
        if self._loan:
            self.need(self.owner.names())
        return super().names()

    def attached(self, key: str, make: Callable[[], object]) -> Any:
        return self.owner.attached(key, make)

    def give_back(self, remove: Callable[[str], None]) -> None:
        loan, self._loan = self._loan, None
        try:
            assert loan is not None
            loan.settle(remove)
        finally:
            self.close()
