"""Stands in for the package gradescope_utils, so that tests written for Gradescope run unchanged."""
from __future__ import annotations

import functools
import inspect
import os
import subprocess
import sys
from types import ModuleType
from typing import Any, Callable

Decorator = Callable[[Any], Any]
scores: list[float] = []


def setting(name: str, default: object = None) -> Callable[..., Decorator]:
    def with_value(val: object = default, *others: object) -> Decorator:
        def decorate(function: Any) -> Any:
            setattr(function, name, val)
            return function
        return decorate
    return with_value


def with_argument(function: Any, name: str, value: object) -> Any:
    @functools.wraps(function)
    def wrapper(*arguments: object, **keywords: object) -> object:
        return function(*arguments, **{**keywords, name: value})
    # Without its own signature, pytest would take the added argument for a fixture.
    signature = inspect.signature(function)
    parameters = [one for one in signature.parameters.values() if one.name != name]
    setattr(wrapper, "__signature__", signature.replace(parameters=parameters))
    return wrapper


def partial_credit(weight: float) -> Decorator:
    return lambda function: setting("__weight__")(weight)(with_argument(function, "set_score", scores.append))


def leaderboard(column_name: str, sort_order: str = "desc") -> Decorator:
    return lambda function: with_argument(function, "set_leaderboard_value", lambda value: None)


def check_submitted_files(paths: list[str], base: str = "") -> list[str]:
    return [path for path in paths if not os.path.isfile(path)]


def install() -> None:
    members: dict[str, dict[str, object]] = {
        "": {},
        ".autograder_utils": {},
        ".autograder_utils.decorators": {
            "weight": setting("__weight__"), "visibility": setting("__visibility__"),
            "hide_errors": setting("__hide_errors__", "Test failed"), "number": setting("__number__"),
            "tags": setting("__tags__"), "partial_credit": partial_credit, "leaderboard": leaderboard},
        ".autograder_utils.files": {"check_submitted_files": check_submitted_files, "SUBMISSION_BASE": "."},
        ".autograder_utils.json_test_runner": {"JSONTestRunner": object},
    }
    for suffix, values in members.items():
        module = sys.modules["gradescope_utils" + suffix] = ModuleType("gradescope_utils" + suffix)
        vars(module).update(values, __path__=[])
        parent, _, name = module.__name__.rpartition(".")
        if parent:
            setattr(sys.modules[parent], name, module)
    # Gradescope's samples import Python 2's copy of the standard module.
    sys.modules["subprocess32"] = subprocess


def settings_of(function: object) -> list[tuple[str, str]]:
    return [(key, str(getattr(function, f"__{key}__"))) for key in ["weight", "visibility"]
            if hasattr(function, f"__{key}__")]


def with_errors_hidden(function: object, failure: list[tuple[str, str]]) -> list[tuple[str, str]]:
    message = getattr(function, "__hide_errors__", None)
    if not failure or message is None:
        return failure
    return [failure[0], ("message", str(message)), ("hides_errors", "")]


def take_share(function: object) -> float | None:
    """Returns the part of its weight that the test gave itself with set_score(), if it called that."""
    weight = getattr(function, "__weight__", 0)
    share = scores[-1] / weight if scores and weight else None
    scores.clear()
    return share
