"""Imports the tests from memory, and the student's modules without running their main program."""
from __future__ import annotations

import ast
import builtins
import importlib
import io
import os
import re
import sys
from contextlib import contextmanager
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any, Iterator, Sequence

from _pytest.assertion.rewrite import rewrite_asserts

from grader_guard import Guard

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


class ReadsInput(BaseException):
    """A module that asks for input while it is imported is running its main program."""


class NoInput(io.StringIO):
    def read(self, size: int | None = -1) -> str:
        raise ReadsInput

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        raise ReadsInput

    @property
    def buffer(self) -> Any:
        return self


class MainProgram:
    """As a context manager, this ends a top-level statement that turns out to be part of a main program."""

    def __init__(self, tree: ast.Module, importer: Importer) -> None:
        self.importer = importer
        self.has_started = False
        self.calls_own_function = False
        words = {getattr(node, "id", None) or getattr(node, "attr", None) for node in ast.walk(tree)}
        self.reads_arguments = bool(words & {"argv", "parse_args"})

    def __call__(self, calls_own_function: bool) -> MainProgram:
        self.calls_own_function = calls_own_function
        return self

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        # A test that imports the module by itself may expect it to exit.
        may_exit = self.importer.is_collecting and (self.reads_arguments or self.calls_own_function)
        self.has_started = (self.has_started or isinstance(error, ReadsInput)
                            or (isinstance(error, SystemExit) and may_exit)
                            or (isinstance(error, IndexError) and self.reads_arguments))
        if isinstance(error, SystemExit) and not self.has_started and self.importer.is_collecting:
            raise RuntimeError("the module exits while it is imported").with_traceback(error.__traceback__)
        return self.has_started


def let_through_reads_input(tree: ast.Module) -> None:
    """A bare except in a loop that asks again would otherwise keep a main program going for ever."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Try) and node.handlers:
            statement: Any = ast.parse("try: pass\nexcept __reads_input__: raise").body[0]
            node.handlers.insert(0, placed_at(node, statement.handlers[0]))


def placed_at(place: ast.AST, tree: Any) -> Any:
    for node in ast.walk(tree):
        ast.copy_location(node, place)
    return tree


def within(context: str, statement: ast.stmt) -> Any:
    """Returns a with statement whose body is the given statement."""
    outer = placed_at(statement, ast.parse(f"with {context}: pass").body[0])
    outer.body = [statement]
    return outer


class OwnLoader(SourceFileLoader):
    def __init__(self, name: str, path: str, importer: Importer) -> None:
        super().__init__(name, path)
        self.importer = importer

    def exec_module(self, module: ModuleType) -> None:
        tree = ast.parse(self.get_data(self.path), self.path)
        functions = {node.name for node in tree.body if isinstance(node, ast.FunctionDef)}
        vars(module).update(__main_program__=MainProgram(tree, self.importer), __reads_input__=ReadsInput)
        let_through_reads_input(tree)
        for index, statement in enumerate(tree.body):
            if isinstance(statement, DEFINITIONS) or (index == 0 and ast.get_docstring(tree)):
                continue
            calls_own_function = any(getattr(node, "id", None) in functions for node in ast.walk(statement))
            tree.body[index] = within(f"__main_program__({calls_own_function})", statement)
        code = compile(tree, self.path, "exec", dont_inherit=True)
        stdin = sys.stdin
        if stdin is sys.__stdin__:
            sys.stdin = NoInput()
        try:
            exec(code, vars(module))
        finally:
            sys.stdin = stdin
            vars(module).pop("__main_program__", None)


class TestLoader(Loader):
    def __init__(self, path: str, importer: Importer) -> None:
        self.path = path
        self.importer = importer

    def exec_module(self, module: ModuleType) -> None:
        source = self.importer.sources[self.path]
        tree = ast.parse(source, self.path)
        for node in list(ast.walk(tree)):
            body = getattr(node, "body", None)
            if isinstance(body, list):
                body[:] = [within("__own_names_kept__()", one) if self.imports_all_of_hand_in(one) else one
                           for one in body]
        rewrite_asserts(tree, source, self.path)
        self.importer.guard.check_comparisons_in(tree, module)
        vars(module)["__own_names_kept__"] = lambda: self.own_names_kept(vars(module))
        exec(compile(tree, self.path, "exec", dont_inherit=True), vars(module))
        self.importer.guard.watch_tests(module)

    def imports_all_of_hand_in(self, statement: ast.AST) -> bool:
        return (isinstance(statement, ast.ImportFrom) and statement.names[0].name == "*"
                and not self.importer.wanted_modules.isdisjoint((statement.module or "").split(".")))

    @contextmanager
    def own_names_kept(self, names: dict[str, Any]) -> Iterator[None]:
        """A student's "sum = 0" must not break the tests, and their own "abs" must not pass them."""
        before = dict(names)
        yield
        for name in names.keys() - self.importer.solution_names:
            if name in before:
                names[name] = before[name]
            elif hasattr(builtins, name):
                del names[name]


class Importer(MetaPathFinder):
    def __init__(self, request: dict[str, list[str]], guard: Guard) -> None:
        self.guard = guard
        self.is_collecting = True
        self.solution_names = set(request["solution_name"])
        self.own_files = {os.path.abspath(name) for name in request["own_file"]}
        self.wanted_modules = {re.split("[/.]", re.sub("^src/", "", name))[0] for name in request["wanted"]
                               if name.endswith(".py")}
        self.sources: dict[str, bytes] = {}
        for name in request["test_source"]:
            # An empty file stays behind, because pytest finds tests by their files.
            with open(name, "r+b") as file:
                self.sources[os.path.abspath(name)] = file.read()
                file.truncate(0)
        for folder, _, names in os.walk(os.getcwd()):
            if "conftest.py" in names and os.path.join(folder, "conftest.py") not in self.sources:
                os.remove(os.path.join(folder, "conftest.py"))

    def install(self) -> None:
        """Imports the tests' libraries before any student's code can shadow or change them."""
        sys.meta_path.insert(0, self)
        # A wanted module, such as calendar.py, wins over a standard module that pytest has imported.
        for name in self.wanted_modules:
            sys.modules.pop(name, None)
        path = sys.path[:]
        sys.path[:] = [folder for folder in path if not (folder + "/").startswith(os.getcwd() + "/")]
        for name in sorted(self.imported_names()):
            if name.split(".")[0] not in self.wanted_modules:
                try:
                    self.guard.watch_library(importlib.import_module(name))
                except ImportError:
                    pass  # The module is the instructor's or the student's, or the test will report it.
        sys.path[:] = path
        self.guard.watch_frameworks()

    def imported_names(self) -> set[str]:
        names = set()
        for path, source in self.sources.items():
            for node in ast.parse(source, path).body:
                if isinstance(node, ast.Import):
                    names |= {alias.name for alias in node.names}
                elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                    names.add(node.module)
        return names

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path)
        origin = os.path.abspath(spec.origin) if spec and spec.origin else ""
        if spec and origin in self.sources:
            spec.loader = TestLoader(origin, self)
        elif spec and origin in self.own_files and origin.endswith(".py"):
            spec.loader = OwnLoader(name, origin, self)
        else:
            return None
        return spec
