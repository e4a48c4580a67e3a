"""Runs the requested tests with pytest, and reports each result as suite_report.hpp describes."""
from __future__ import annotations

import gc
import os
import pdb  # noqa: F401 (pytest would import this module only after the pause.)
import sys
import types
import unittest
from collections import defaultdict
from hashlib import blake2b
from resource import RUSAGE_CHILDREN, RUSAGE_SELF, getrusage
from typing import Any, Callable, Generator, TypeVar

# A Python from elsewhere, such as a virtual environment's, uses the distribution's pytest if it has none.
SYSTEM_PACKAGES = "/usr/lib/python3/dist-packages"
OWN_PATH = sys.path[1:]
sys.path.append(SYSTEM_PACKAGES)

import pytest  # noqa: E402

import grader_gradescope  # noqa: E402
from grader_failures import Fields, describe_failure, original_error  # noqa: E402
from grader_guard import Guard  # noqa: E402
from grader_imports import Importer  # noqa: E402

Hook = TypeVar("Hook")


def hookimpl(**options: bool) -> Callable[[Hook], Hook]:
    """Gives types to pytest's decorator, which has none."""
    decorator: Callable[[Hook], Hook] = pytest.hookimpl(**options)
    return decorator


def read_request() -> dict[str, list[str]]:
    request: dict[str, list[str]] = defaultdict(list)
    for field in sys.stdin.buffer.read().split(b"\0")[:-1]:
        key, _, value = os.fsdecode(field).partition("=")
        request[key].append(value)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    return request


def cpu_seconds() -> float:
    usages = getrusage(RUSAGE_SELF), getrusage(RUSAGE_CHILDREN)
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def pause_for_snapshot() -> float:
    """Returns the CPU time that the run is charged for a start that it was spared."""
    # The collector need not search pytest's own objects again and again.
    gc.freeze()
    before = cpu_seconds()
    os.path.exists(".grader/pause")
    return max(0.0, before - cpu_seconds())


class Reporter:
    """This pytest plugin selects the tests, and writes the report."""

    def start(self, request: dict[str, list[str]], spared_seconds: float) -> None:
        self.spared_seconds = spared_seconds
        self.proofs = dict(zip(request["test"], request["proof"]))
        self.guard = Guard(request["own_file"])
        self.importer = Importer(request, self.guard)
        self.report = open(".grader/report", "ab", buffering=0)
        self.printed = open(os.dup(1), "wb", buffering=0)
        self.failure: Fields = []
        self.has_passed = False
        self.compared: tuple[Any, Any] | None = None

    def cpu_microseconds(self) -> str:
        return str(int((self.spared_seconds + cpu_seconds()) * 1e6))

    def write(self, fields: Fields) -> None:
        text = "".join(key + "=" + value[:4000].replace("\0", "\\0") + "\0" for key, value in fields)
        self.report.write(text.encode(errors="backslashreplace"))

    def mark_output(self, test: str) -> None:
        for stream in sys.stdout, sys.stderr:
            try:
                stream.flush()
            except (OSError, ValueError, AttributeError):
                pass  # The student's code may have closed or replaced the stream.
        self.printed.write(f"\x1e{test}\x1e".encode(errors="backslashreplace"))

    def describe(self, error: BaseException) -> Fields:
        return describe_failure(error, self.importer, self.compared)

    @hookimpl(tryfirst=True)
    def pytest_load_initial_conftests(self, early_config: Any, args: list[str]) -> None:
        """Up to this hook, pytest has read neither the request nor any file of the tests or the hand-in."""
        spared_seconds = pause_for_snapshot()
        request = read_request()
        os.dup2(1, 2)
        self.start(request, spared_seconds)
        files = [name for name in request["test_source"] if os.path.basename(name) != "conftest.py"
                 and (not self.proofs or any(test.startswith(name + "::") for test in self.proofs))]
        args += files
        early_config.known_args_namespace.file_or_dir = files
        sys.path[:] = [os.getcwd(), os.path.abspath("src"), *OWN_PATH, os.path.abspath("tests")]
        self.importer.install()

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        if self.proofs:
            items[:] = [item for item in items if item.nodeid in self.proofs]
        self.importer.is_collecting = False

    def pytest_exception_interact(self, node: pytest.Item | pytest.Collector, call: Any) -> None:
        if isinstance(node, pytest.Collector):
            error = original_error(call.excinfo.value, self.importer)
            self.write([("scope", node.nodeid), *self.describe(error), ("end", "0")])

    @hookimpl(tryfirst=True)
    def pytest_assertrepr_compare(self, op: str, left: object, right: object) -> None:
        self.compared = (left, right) if op == "==" else None

    @hookimpl(tryfirst=True)
    def pytest_report_teststatus(self) -> tuple[str, str, str]:
        """An empty status keeps pytest's own progress out of what the test printed."""
        return "", "", ""

    @hookimpl(hookwrapper=True, trylast=True)
    def pytest_runtest_makereport(self, item: pytest.Item, call: Any) -> Generator[None, Any, None]:
        self.guard.check_instance(getattr(item, "_testcase", None))
        report = (yield).get_result()
        self.has_passed = self.has_passed or (call.when == "call" and report.passed)
        if self.failure or (report.passed and call.excinfo is None):
            return
        if report.skipped or call.excinfo is None:
            self.failure = [("outcome", "skipped" if report.skipped else "failed"), ("message", "it failed")]
        else:
            self.failure = self.describe(call.excinfo.value)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        """A failed subtest, and a failure that the test is marked to expect, are reported only here."""
        if report.failed and not self.failure:
            self.failure = [("outcome", "failed"), ("message", report.longreprtext)]
        if hasattr(report, "wasxfail") and report.skipped and not self.proofs:
            self.failure = [("outcome", "skipped")]

    @hookimpl(hookwrapper=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, None, None]:
        self.failure, self.has_passed, self.compared = [], False, None
        function = getattr(item, "obj", None)
        name = item.nodeid[len("tests/"):] if item.nodeid.startswith("tests/") else item.nodeid
        self.write([("start", item.nodeid), ("name", name), ("at", self.cpu_microseconds()),
                    ("file", item.location[0]), ("line", str((item.location[1] or 0) + 1)),
                    ("find", "def " + getattr(item, "originalname", item.name)),
                    *grader_gradescope.settings_of(function)])
        self.mark_output(item.nodeid)
        self.guard.check()
        yield
        self.mark_output("")
        self.write([*self.result_of(item.nodeid, function), ("end", self.cpu_microseconds())])

    def result_of(self, test: str, function: object) -> Fields:
        tampering = self.guard.check()
        if tampering:
            return [("outcome", "error"), ("message", tampering)]
        failure = self.failure or ([] if self.has_passed else [("outcome", "skipped")])
        failure = grader_gradescope.with_errors_hidden(function, failure)
        proof = self.proofs.get(test, "")
        share = grader_gradescope.take_share(function)
        # A test that sets its own score keeps that score if an assertion fails afterwards.
        if share is not None and (not failure or (share > 0 and ("outcome", "failed") in failure)):
            text = f"{share:.9f}"
            signature = blake2b((proof + text).encode(), digest_size=32).hexdigest()
            return [*(failure or [("outcome", "passed")]), ("share", text), ("proof", signature)]
        return failure or [("outcome", "passed"), ("proof", proof)]

    def pytest_sessionfinish(self) -> None:
        self.mark_output("")
        self.write([("complete", "")])
        # Neither a thread nor an exit handler of the student's may keep the run going.
        os._exit(0)


def main() -> None:
    sys.stderr = sys.stdout
    grader_gradescope.install()
    # A file may end in unittest.main() without a guard, which would exit before pytest has run any test.
    setattr(unittest, "main", lambda *arguments, **keywords: None)
    # The student's code must not reach the harness by importing it.
    hidden = [sys.modules.pop(name) for name in list(sys.modules) if name.startswith(("grader_", "__main__"))]
    sys.modules["__main__"] = types.ModuleType("__main__")
    del sys.argv[1:]
    pytest.main(["-qq", "-s", "--tb=no", "--assert=plain", "--rootdir=.", "--confcutdir=.", "-c", os.devnull,
                 "--continue-on-collection-errors", "-W", "ignore", "-o", "python_functions=test",
                 *(f"-pno:{name}" for name in ["cacheprovider", "stepwise", "faulthandler", "doctest",
                                               "junitxml", "pastebin", "setuponly", "setupplan"])],
                plugins=[Reporter()])
    del hidden


main()
