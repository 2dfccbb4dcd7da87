"""What the promised packages export. keep_release writes it down for each release."""

import dataclasses
import inspect
from enum import Enum
from importlib import import_module

PACKAGES = ("games.rules", "games.records", "games.bots")


def exports():
    """By dotted name, with each class's public members: its parameters if it can be called, otherwise None."""
    found = {}
    for package in map(import_module, PACKAGES):
        for name in package.__all__:
            value = getattr(package, name)
            found[f"{package.__name__}.{name}"] = parameters_of(value)
            for member in _members(value) if inspect.isclass(value) else ():
                found[f"{package.__name__}.{name}.{member}"] = parameters_of(getattr(value, member, None))
    return found


def parameters_of(value):
    """As in a signature, with `=` after one that has a default."""
    if not _is_ours(value) or isinstance(value, Enum) or (inspect.isclass(value) and issubclass(value, Enum)):
        return None
    signature = inspect.signature(value)
    bare = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else ...)
        for each in signature.parameters.values()
    ]
    return str(inspect.Signature(bare)).replace("Ellipsis", "").strip("()")


def accepts_every_call(old, new):
    """Whether a call that fitted the old parameters means the same to the new."""
    before, now = (_signature(text).parameters for text in (old, new))
    places = list(now)
    for place, (name, was) in enumerate(before.items()):
        if name not in now or (was.default is not was.empty and now[name].default is was.empty):
            return False
        if now[name].kind not in (was.kind, was.POSITIONAL_OR_KEYWORD):
            return False
        if was.kind <= was.VAR_POSITIONAL and places.index(name) != place:
            return False
    added = [each for name, each in now.items() if name not in before]
    return all(each.default is not each.empty or each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD) for each in added)


def _signature(parameters):
    return inspect.signature(eval(f"lambda {parameters.replace('=', '=0')}: 0"))


def _is_ours(value):
    return callable(value) and (getattr(value, "__module__", None) or "").startswith("games.")


def _members(cls):
    names = {name for base in cls.__mro__ if _is_ours(base) for name in vars(base)}
    names.update(field.name for field in (dataclasses.fields(cls) if dataclasses.is_dataclass(cls) else ()))
    return sorted(name for name in names if not name.startswith("_"))
