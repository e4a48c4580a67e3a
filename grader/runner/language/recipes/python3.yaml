name: Python 3
extensions: [.py, .py3]
tool: python3
locate: [-I, -S, -c, "import sys; print(sys.executable)"]
version_file: {name: .python-version, variable: PYENV_VERSION}
install: sudo apt install python3
fingerprint: ["{prefix}/lib/libpython3*.so.1.0"]
locate_libraries:
  - -B
  - -E
  - -c
  - |
    import os, site, sys
    paths = sys.path[1:]
    if site.ENABLE_USER_SITE:
        paths.append(site.USER_SITE)
        if os.path.isdir(site.USER_SITE):
            print("PYTHONUSERBASE=" + site.USER_BASE)
    # An editable install by setuptools names its packages in a module, and not on the path.
    for name, finder in list(sys.modules.items()):
        for target in getattr(finder, "MAPPING", {}).values() if name.startswith("__editable__") else ():
            print(target if os.path.exists(target) else target + ".py")
    def is_module(path):
        endings = (".py", ".so", ".egg-info", ".dist-info", "__pycache__")
        return path.endswith(endings) or os.path.exists(path + "/__init__.py")
    for path in paths:
        is_for_libraries = (path.endswith(("-packages", "/src", ".egg"))
                            or path.startswith((sys.prefix + "/lib", sys.base_prefix + "/lib")))
        is_other_folder = not is_for_libraries and os.path.isdir(path) and os.access(path, os.R_OK)
        entries = [os.path.join(path, name) for name in sorted(os.listdir(path))] if is_other_folder else []
        # Of a project's folder, programs get to see only the modules.
        print("\n".join([path] if all(map(is_module, entries)) else filter(is_module, entries)))
if_too_slow: pypy3
utf8_sources: true
keep_sources: true
entry_point: file
default_entry_points: [__main__.py, main.py]
import_words: [import]
python_packages: true
compile:
  - "{tool}"
  - -I
  - -S
  - -c
  - |
    import posix, sys
    sys.tracebacklimit = 0
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    for name in sys.argv[1:]:
        posix.stat(name)  # A snapshot pauses here.
        compile(open(name, "rb").read(), name[2:], "exec")
  - "{sources}"
run: ["{tool}", -B, "./{entry}"]
environment:
  - PYTHONHASHSEED=0
  - PYTHONUTF8=1
  - PYTHONINTMAXSTRDIGITS=0
  # NumPy would start a thread for each core, which costs CPU time and can pass the limit on threads.
  - OMP_NUM_THREADS=1
out_of_memory: [MemoryError]
self_test:
  file: sum.py
  source: |
    import collections, math
    print(sum(map(int, input().split())))
