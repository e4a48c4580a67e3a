"""Notices when the student's code changes the framework, the tests or the libraries that they use."""
from __future__ import annotations

import ast
import builtins
import os
import sys
import unittest
from itertools import islice
from types import FunctionType, ModuleType
from typing import Any, Callable, Mapping

FRAMEWORK_MODULES = ["unittest", "unittest.case", "pytest", "pluggy._callers", "pluggy._result",
                     "_pytest.outcomes", "_pytest.python", "_pytest.python_api", "_pytest.reports",
                     "_pytest.runner", "_pytest.unittest"]
# Tests replace these functions while they run, and programs do so to redirect their input and output.
REPLACEABLE = {"input", "print", "open", "_"}
# A compared value is searched for wildcards only this far, so that a large one costs the test no time.
MAX_SEARCHED_VALUES = 200
COMPARING_METHODS = ["assertEqual", "assertAlmostEqual", "assertCountEqual", "assertDictEqual", "assertIn",
                     "assertListEqual", "assertSequenceEqual", "assertTupleEqual", "_baseAssertEqual"]


def code_of(value: object) -> object:
    return value.__code__ if isinstance(value, FunctionType) else None


def classes_of(module: ModuleType) -> list[type]:
    return [value for value in vars(module).values()
            if isinstance(value, type) and value.__module__ == module.__name__]


class Guard:
    def __init__(self, own_files: list[str]) -> None:
        self.own_files = {os.path.abspath(name) for name in own_files}
        # Each entry has a function's full name, its namespace, its name there and the function.
        self.fixed: list[tuple[str, Mapping[str, Any], str, object]] = []
        self.fixed_code: list[tuple[str, FunctionType, object]] = []
        self.libraries: list[ModuleType] = []
        self.test_classes: list[tuple[type, set[str]]] = []
        self.tampering = ""
        self.tests_use_any = False

    def is_students(self, value: object) -> bool:
        return getattr(code_of(value), "co_filename", None) in self.own_files

    def fix(self, owner: Any, starts: tuple[str, ...] = ("",)) -> None:
        for name, value in vars(owner).items():
            is_function = callable(value) or isinstance(value, (classmethod, property))
            if is_function and name.startswith(starts) and name not in REPLACEABLE:
                self.fixed.append((f"{owner.__name__}.{name}", vars(owner), name, value))
                if isinstance(value, FunctionType):
                    self.fixed_code.append((f"{owner.__name__}.{name}", value, value.__code__))

    def watch_frameworks(self) -> None:
        for name in COMPARING_METHODS:
            setattr(unittest.TestCase, name, self.checked(getattr(unittest.TestCase, name)))
        # A test that raises this exception passes. With an empty tuple in its place, nothing is caught.
        setattr(unittest.case, "_ShouldStop", ())
        self.fixed.append(("unittest's _ShouldStop", vars(unittest.case), "_ShouldStop", ()))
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
        for title, namespace, name, value in self.fixed:
            if name not in namespace or namespace[name] is not value:
                return title
        for title, function, code in self.fixed_code:
            if function.__code__ is not code:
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

    def check_instance(self, case: object) -> None:
        """A function that a test calls can reach the test's own TestCase through the stack."""
        if not isinstance(case, unittest.TestCase):
            return
        shadowed = vars(case).keys() & vars(unittest.TestCase).keys()
        if (any(name.startswith("assert") or name == "fail" for name in shadowed)
                or any(map(self.is_students, getattr(case, "_type_equality_funcs", {}).values()))):
            self.tampering = "the hand-in replaced an assertion of the running test"

    def is_wildcard(self, value: Any) -> bool:
        equals = getattr(type(value), "__eq__", None)
        if getattr(equals, "__qualname__", "") == "_ANY.__eq__":
            return not self.tests_use_any
        try:
            return self.is_students(equals) and (value == object()) is True
        except Exception:
            return False

    def refuse_wildcard(self, value: Any) -> Any:
        """Fails the test if the value is or holds a student's object that claims to equal everything."""
        found = [value]
        for part in found:
            if self.is_wildcard(part):
                raise AssertionError(f"this {type(part).__name__} claims to be equal to everything")
            if type(part) in (list, tuple, dict):
                parts = part.values() if isinstance(part, dict) else part
                found += islice(parts, MAX_SEARCHED_VALUES - len(found))
        return value

    def checked(self, compare: Callable[..., None]) -> Callable[..., None]:
        def compare_checked(*arguments: object, **keywords: object) -> None:
            compare(*map(self.refuse_wildcard, arguments), **keywords)
        return compare_checked

    def check_comparisons_in(self, tree: ast.Module, module: ModuleType) -> None:
        """Passes both sides of each == in the tests through refuse_wildcard()."""
        vars(module)["@checked"] = self.refuse_wildcard

        def wrapped(side: ast.expr) -> ast.expr:
            place = {"lineno": side.lineno, "col_offset": side.col_offset}
            return ast.Call(ast.Name("@checked", ast.Load(), **place), [side], [], **place)

        for node in ast.walk(tree):
            if "ANY" in (getattr(node, "id", None), getattr(node, "attr", None)):
                self.tests_use_any = True
            if isinstance(node, ast.Compare) and len(node.ops) == 1 and isinstance(node.ops[0], ast.Eq):
                node.left, node.comparators = wrapped(node.left), [wrapped(node.comparators[0])]
