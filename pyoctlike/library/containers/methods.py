"""Objects whose methods are called as `x.name(...)` or `name(x, ...)`."""

from __future__ import annotations

from collections.abc import Callable
from inspect import CO_VARARGS

from pyoctlike.library.define import Result
from pyoctlike.values import Handle, Object, Value, invalid_call
from pyoctlike.values.calls import prepare, take
from pyoctlike.values.errors import undefined


class WithMethods(Object):
    """Each of `_methods` is a Python method named `_call_` and the name, that takes values."""

    __slots__ = ()
    _properties: tuple[str, ...] = ()
    _methods: tuple[str, ...] = ()

    def _bound(self, name: str) -> Handle:
        """What `x.name` gives, for the parentheses that follow to call."""
        method = method_of(self, name)

        def call(*arguments: object, nargout: int = 0) -> Result:
            return take(nargout, method(*prepare(arguments)))

        return Handle(call, name)


def method_of(value: Value, name: str) -> Callable[..., object]:
    if not isinstance(value, WithMethods) or name not in value._methods:
        raise undefined(name)
    method = getattr(value, f"_call_{name}")
    code = method.__code__
    takes_any = code.co_flags & CO_VARARGS

    def checked(*arguments: Value) -> Result:
        missing = code.co_argcount - 1 - len(arguments)
        if missing > len(method.__defaults__ or ()) or (missing < 0 and not takes_any):
            raise invalid_call(name)
        return method(*arguments)

    return checked
