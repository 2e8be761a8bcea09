"""Objects in files. One of an `@folder` class is saved as its class's name and its fields."""

from __future__ import annotations

from pyoctlike.runtime import functions, search_path
from pyoctlike.runtime.classes.dispatch import Classes
from pyoctlike.runtime.classes.old_style import OldClass, restored
from pyoctlike.runtime.failures import catchable
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.values import Instance, OctaveError, Struct, Value, warn


def saved_fields(instance: Instance) -> Struct:
    """After the class's `saveobj`, which may give a struct."""
    method = instance._detail.method("saveobj")
    saved = instance if method is None else method(instance, nargout=1)
    if type(saved) is Instance:
        if not isinstance(saved._detail, OldClass):
            warn(f"save: load will give the {saved._class_name} object back as a struct")
        return saved._detail.as_struct(saved)
    if not isinstance(saved, Struct):
        raise OctaveError(
            f"save: saveobj of {instance._class_name} must give an object or a struct"
        )
    return saved


def has_class(name: str) -> bool:
    """Runs its constructor if no object has been made yet, to learn its fields and its rank."""
    loaded = state_of(Classes).loaded
    if name not in loaded and name.rpartition(".")[2] in search_path.method_files(name):
        try:
            functions.require(name)(nargout=1)
        except OctaveError as error:
            catchable(error)
            return True
    return isinstance(loaded.get(name), OldClass)


def loaded_object(name: str, fields: Struct) -> Value:
    if not all(map(str.isidentifier, name.split("."))):
        raise ValueError(f"'{name[:40]}' is not the name of a class")
    if not has_class(name):
        warn(f"no constructor for class {name}")
    instance = restored(fields, name)
    method = instance._detail.method("loadobj")
    return instance if method is None else method(instance, nargout=1)
