name: Python 3
extensions: [.py, .py3]
tool: python3
locate: [-I, -S, -c, "import sys; print(sys.executable)"]
install: sudo apt install python3
fingerprint: ["{prefix}/lib/libpython3*.so.1.0"]
utf8_sources: true
keep_sources: true
entry_point: file
default_entry_points: [__main__.py, main.py]
import_words: [import]
compile:
  - "{tool}"
  - -I
  - -S
  - -c
  - |
    import sys
    sys.tracebacklimit = 0
    for name in sys.argv[1:]:
        compile(open(name, "rb").read(), name[2:], "exec")
  - "{sources}"
run: ["{tool}", -B, "./{entry}"]
environment: [PYTHONHASHSEED=0, PYTHONUTF8=1]
out_of_memory: [MemoryError]
self_test:
  file: sum.py
  source: |
    import collections, math
    print(sum(map(int, input().split())))
