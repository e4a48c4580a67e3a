#!/usr/bin/env python3
"""Runs clang-tidy on every C++ file of a build. Usage: .ci/tidy.py BUILD [FOLDER]

Walking the libraries' headers is most of clang-tidy's work, so many files are checked as one
translation unit. In such a unit a file would see the headers that earlier files included, and a missing
#include would go unnoticed. Clang's module map prevents that: each of the project's files becomes a
submodule, which sees only the project's headers that it includes itself.
"""
from __future__ import annotations

import functools
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MAX_FILES_IN_UNIT = 150

# The libraries' headers are visible to all files of a unit, so these patterns check the usual omissions.
LIBRARY_NAMES = {
    "algorithm": r"std::(ranges::)?((all|any|none)_of|(find|count|copy)(_if)?|sort|transform|clamp)\b",
    "fmt/core.h": r"fmt::format\b",
    "numeric": r"std::(accumulate|iota|gcd|partial_sum)\b",
    "charconv": r"std::(from|to)_chars\b",
    "thread": r"std::(jthread|thread|this_thread)\b",
    **{name: rf"std::{name}\b" for name in ["atomic", "condition_variable", "deque", "future", "list", "map",
                                            "mutex", "set", "span", "unordered_map", "variant"]},
}
# A test may hold a program's source in a string.
COMMENT_OR_STRING = re.compile(r'R"(\w*)\(.*?\)\1"|//[^\n]*|\'"\'|"(\\.|[^"\\\n])*"', re.DOTALL)


def code_of(path: Path) -> str:
    return COMMENT_OR_STRING.sub("", path.read_text())


def includes_of(path: Path, bracket: str) -> list[str]:
    return re.findall(rf'^#include {bracket}(.+?)[>"]', path.read_text(), re.MULTILINE)


@functools.lru_cache(maxsize=None)
def own_headers(path: Path) -> frozenset[Path]:
    """Returns the file and all of the project's headers that it includes, directly or not."""
    found = {path}
    for name in includes_of(path, '"'):
        for folder in (path.parent, ROOT / "grader", ROOT / "tests", ROOT / "reference"):
            if (folder / name).is_file():
                found |= own_headers((folder / name).resolve())
                break
    return frozenset(found)


def missing_library_headers(source: Path) -> list[str]:
    included = {name for file in own_headers(source) for name in includes_of(file, "<")}
    if "fmt/format.h" in included:
        included.add("fmt/core.h")
    code = code_of(source)
    return [f"{source}: error: #include <{header}> is missing" for header, pattern in LIBRARY_NAMES.items()
            if header not in included and re.search(pattern, code)]


def write_unit(folder: Path, sources: list[Path]) -> list[str]:
    """Writes one translation unit for the sources, and returns its path and the flags that it needs."""
    files = sorted({file for source in sources for file in own_headers(source)})
    libraries = sorted({name for file in files for name in includes_of(file, "<")})
    # An unnamed namespace works only in the submodule that first opens it, unless the unit itself does.
    code = "".join(source.read_text() for source in sources)
    namespaces = sorted(set(re.findall(r"^namespace ([\w:]+) \{", code, re.MULTILINE)))
    folder.mkdir(parents=True, exist_ok=True)
    # The static analyzer looks into included sources only if the unit has this name.
    unit, modules = folder / "UnifiedSource.cpp", folder / "module.modulemap"
    lines = [f"#if __has_include(<{name}>)\n#include <{name}>\n#endif\n" for name in libraries]
    lines += [f"namespace {name} {{ namespace {{}} }}\n" for name in namespaces]
    lines += [f'#include "{source}"\n' for source in sources]
    unit.write_text("".join(lines))
    modules.write_text("module unit {\n" + "".join(f'module m{index} {{ header "{file}" export * }}\n'
                                                   for index, file in enumerate(files)) + "}\n")
    return [str(unit), "-fmodule-name=unit", f"-fmodule-map-file={modules}",
            "-Xclang", "-fmodules-local-submodule-visibility"]


@dataclass
class Unit:
    """A unit is what one run of clang-tidy checks."""
    name: str
    flags: list[str]
    sources: list[Path]


def read_units(build: Path, wanted: Path) -> list[Unit]:
    """Pools the unity batches of each top-level folder. A file with a main() is a unit of its own, and so
    is a file that the build compiles by itself."""
    alone: list[Unit] = []
    pools: dict[str, Unit] = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        path, command = Path(entry["file"]), entry["command"].replace("-isystem ", "-isystem")
        words = shlex.split(command)
        flags = [word for word in words[1:words.index("-o")] if not word.startswith(("-W", "-O"))]
        is_batch = path.parent.name == "Unity"
        for source in [Path(name).resolve() for name in includes_of(path, '"')] if is_batch else [path]:
            if build in source.parents or wanted not in [source, *source.parents]:
                continue
            if is_batch and not re.search(r"^int main\(", code_of(source), re.MULTILINE):
                top = source.relative_to(ROOT).parts[0]
                pool = pools.setdefault(top, Unit(top, [], []))
                pool.flags += [flag for flag in flags if flag not in pool.flags]
                pool.sources = sorted({*pool.sources, source})
            else:
                alone.append(Unit(source.name, flags, [source]))
    return [Unit(f"{pool.name}-{start}", pool.flags, pool.sources[start:start + MAX_FILES_IN_UNIT])
            for pool in pools.values() for start in range(0, len(pool.sources), MAX_FILES_IN_UNIT)] + alone


def check(build: Path, unit: Unit) -> list[str]:
    """Returns the findings in one unit."""
    is_pool = len(unit.sources) > 1
    path, *flags = write_unit(build / "tidy" / unit.name, unit.sources) if is_pool else [str(unit.sources[0])]
    command = ["clang-tidy-19", "--quiet", path, f"--config-file={ROOT / '.clang-tidy'}"]
    if ROOT / "tests" in unit.sources[0].parents:
        # These checks do not know that a failed ASSERT ends a test.
        command.append("--checks=-clang-analyzer-*,-bugprone-unchecked-optional-access")
    result = subprocess.run([*command, "--", *unit.flags, *flags], capture_output=True, text=True)
    findings = [result.stdout + result.stderr] if result.returncode != 0 else []
    for source in unit.sources if is_pool else []:
        findings += missing_library_headers(source)
    return findings


def main() -> int:
    build = Path(sys.argv[1]).resolve()
    units = read_units(build, Path(sys.argv[2]).resolve() if len(sys.argv) > 2 else ROOT)
    if not units:
        sys.exit("the build has no such source files")
    # The largest units start first, so that all cores finish together.
    units.sort(key=lambda unit: -len(unit.sources))
    status = 0
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as threads:
        for findings in threads.map(functools.partial(check, build), units):
            for finding in findings:
                print(finding, flush=True)
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
