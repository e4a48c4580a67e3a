"""Turns the exception that ended a test into the fields of the report."""
from __future__ import annotations

import ast
import os
import pprint
import re
import traceback
from types import FrameType
from typing import Any, List, Tuple

import pytest

from grader_imports import Importer

Fields = List[Tuple[str, str]]


def shown(value: object) -> str:
    try:
        return pprint.pformat(value, width=100, compact=True, sort_dicts=False)
    except Exception:
        return f"<a {type(value).__name__} that cannot be shown>"


def is_expected_value(side: ast.expr) -> bool:
    """Tests put the expected value on either side, so it is recognised by being a literal, or by its name."""
    names = [node.id for node in ast.walk(side) if isinstance(node, ast.Name)]
    return all(re.search("expect|want|approx|pytest", name, re.IGNORECASE) for name in names)


def compared_sides(source: bytes, line: int) -> list[ast.expr]:
    for node in ast.walk(ast.parse(source)):
        if not isinstance(node, (ast.Assert, ast.Call)) or not node.lineno <= line <= (node.end_lineno or 0):
            continue
        if isinstance(node, ast.Assert) and isinstance(node.test, ast.Compare):
            return [node.test.left, *node.test.comparators]
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "").startswith("assert"):
            return node.args[:2]
    return []


def values_of_unittest(frames: list[FrameType]) -> tuple[Any, Any] | None:
    for frame in frames:
        if frame.f_globals.get("__name__") == "unittest.case" and "NotEqual" not in frame.f_code.co_name:
            if frame.f_code.co_name.endswith("Equal"):
                first, second = frame.f_code.co_varnames[1:3]
                return frame.f_locals[first], frame.f_locals[second]
    return None


def is_timeout(error: BaseException) -> bool:
    """Recognises a timeout that the test set itself, with subprocess, a decorator or pytest-timeout."""
    return (type(error).__name__ in ("TimeoutError", "TimeoutExpired")
            or (isinstance(error, pytest.fail.Exception) and str(error).startswith("Timeout ")))


def original_error(error: BaseException, importer: Importer) -> BaseException:
    """pytest wraps an error of an import, or itself fails to quote the test's source, which is empty."""
    paths = {frame.f_code.co_filename for frame, _ in traceback.walk_tb(error.__traceback__)}
    if error.__context__ and paths.isdisjoint([*importer.sources, *importer.own_files]):
        return original_error(error.__context__, importer)
    return error


def describe_failure(error: BaseException, importer: Importer, compared: tuple[Any, Any] | None) -> Fields:
    is_assertion = isinstance(error, (AssertionError, pytest.fail.Exception))
    outcome = "failed" if is_assertion else "memory" if isinstance(error, MemoryError) else "error"
    message = traceback.format_exception_only(type(error), error)[-1].replace(os.getcwd() + "/", "")
    if is_assertion and ": " in message:
        message = message.partition(": ")[2]
    fields = [("outcome", "timeout" if is_timeout(error) else outcome), ("message", message)]
    stack = list(traceback.walk_tb(error.__traceback__))
    places = [(frame.f_code.co_filename, line) for frame, line in reversed(stack)]
    if isinstance(error, SyntaxError):
        places.insert(0, (error.filename or "", error.lineno or 1))
    known = [place for place in places if place[0] in importer.own_files or place[0] in importer.sources]
    fields += [("frame", f"{os.path.relpath(path)}:{line}") for path, line in dict.fromkeys(known)]
    values = values_of_unittest([frame for frame, _ in stack]) or compared
    if is_assertion and values and known and known[0][0] in importer.sources:
        path, line = known[0]
        sides = [is_expected_value(side) for side in compared_sides(importer.sources[path], line)]
        if sides in ([True, False], [False, True]):
            expected, got = values if sides[0] else values[::-1]
            fields += [("message", message.splitlines()[0]),
                       ("expected", shown(expected)), ("got", shown(got))]
    return fields
