"""Notices when the student's code changes the framework, the tests or the libraries that they use."""
from __future__ import annotations

import ast
import builtins
import os
import sys
import unittest
from types import FunctionType, ModuleType
from typing import Any, Callable, Mapping

FRAMEWORK_MODULES = ["unittest", "unittest.case", "pytest", "pluggy._callers", "pluggy._result",
                     "_pytest.outcomes", "_pytest.python", "_pytest.python_api", "_pytest.reports",
                     "_pytest.runner", "_pytest.unittest"]
# Tests replace these functions while they run, and programs do so to redirect their input and output.
REPLACEABLE = {"input", "print", "open", "_"}


def code_of(value: object) -> object:
    return value.__code__ if isinstance(value, FunctionType) else None


def classes_of(module: ModuleType) -> list[type]:
    return [value for value in vars(module).values()
            if isinstance(value, type) and value.__module__ == module.__name__]


class Guard:
    def __init__(self, own_files: list[str]) -> None:
        self.own_files = {os.path.abspath(name) for name in own_files}
        # Each entry has a function's full name, its namespace, its name there, the function and its code.
        self.fixed: list[tuple[str, Mapping[str, Any], str, object, object]] = []
        self.libraries: list[ModuleType] = []
        self.test_classes: list[tuple[type, set[str]]] = []
        self.tampering = ""

    def is_students(self, value: object) -> bool:
        return getattr(code_of(value), "co_filename", None) in self.own_files

    def fix(self, owner: Any, starts: tuple[str, ...] = ("",)) -> None:
        for name, value in vars(owner).items():
            is_function = callable(value) or isinstance(value, (classmethod, property))
            if is_function and name.startswith(starts) and name not in REPLACEABLE:
                self.fixed.append((f"{owner.__name__}.{name}", vars(owner), name, value, code_of(value)))

    def watch_frameworks(self) -> None:
        case: Any = unittest.TestCase
        case._baseAssertEqual = self.checked(case._baseAssertEqual)
        for module in filter(None, map(sys.modules.get, FRAMEWORK_MODULES)):
            for owner in [module, *classes_of(module)]:
                self.fix(owner)
        self.fix(builtins)
        self.test_classes.append((unittest.TestCase, set(vars(unittest.TestCase))))

    def watch_library(self, module: ModuleType) -> None:
        """Tests may replace a library's functions with mocks, so only the student's replacements count."""
        if module is not sys:
            self.libraries.append(module)

    def watch_tests(self, module: ModuleType) -> None:
        self.libraries += filter(None, map(sys.modules.get, ["numpy.testing", "pandas.testing"]))
        self.test_classes += [(owner, set(vars(owner))) for owner in classes_of(module)]
        for owner in [module, *classes_of(module)]:
            self.fix(owner, ("test", "assert"))

    def changed_name(self) -> str:
        for title, namespace, name, value, code in self.fixed:
            if namespace.get(name) is not value or (code is not None and code_of(value) is not code):
                return title
        for owner, names in self.test_classes:
            for name in vars(owner).keys() - names:
                if name.startswith(("assert", "fail", "run", "_call", "__call", "__getattr")):
                    return f"{owner.__name__}.{name}"
        for module in self.libraries:
            for name, value in list(vars(module).items()):
                if type(value) is FunctionType and name not in REPLACEABLE and self.is_students(value):
                    return f"{module.__name__}.{name}"
        return ""

    def check(self) -> str:
        """Returns a message if anything was ever found changed, and otherwise an empty text."""
        name = "" if self.tampering else self.changed_name()
        if name:
            self.tampering = f"the hand-in replaced {name}, on which the tests rely"
        return self.tampering

    def refuse_wildcard(self, value: Any) -> Any:
        """Fails the test if the value is a student's object that claims to be equal to everything."""
        if self.is_students(getattr(type(value), "__eq__", None)):
            try:
                is_wildcard = (value == object()) is True
            except Exception:
                is_wildcard = False
            if is_wildcard:
                raise AssertionError(f"this {type(value).__name__} claims to be equal to everything")
        return value

    def checked(self, compare: Callable[..., None]) -> Callable[..., None]:
        def compare_checked(case: object, first: object, second: object, msg: object = None) -> None:
            compare(case, self.refuse_wildcard(first), self.refuse_wildcard(second), msg)
        return compare_checked

    def check_comparisons_in(self, tree: ast.Module, module: ModuleType) -> None:
        """Passes both sides of each == in the tests through refuse_wildcard()."""
        vars(module)["@checked"] = self.refuse_wildcard

        def wrapped(side: ast.expr) -> ast.expr:
            place = {"lineno": side.lineno, "col_offset": side.col_offset}
            return ast.Call(ast.Name("@checked", ast.Load(), **place), [side], [], **place)

        for node in ast.walk(tree):
            if isinstance(node, ast.Compare) and len(node.ops) == 1 and isinstance(node.ops[0], ast.Eq):
                node.left, node.comparators = wrapped(node.left), [wrapped(node.comparators[0])]
