# Older olympiad tasks have their generators and validators in Python 2.
name: Python 2
extensions: [.py, .py2]
detected: false
tool: python2
locate: [-S, -c, "import sys; print(sys.executable)"]
install: micromamba create -p ~/python2 -c conda-forge python=2.7 numpy, and add ~/python2/bin to the end of PATH
libraries: ["{prefix}/lib/python2.7/site-packages"]
default_entry_points: [main.py]
import_words: [import]
run: ["{tool}", -B, "./{entry}"]
environment: [OMP_NUM_THREADS=1]
out_of_memory: [MemoryError]
self_test:
  file: sum.py
  source: |
    print sum(map(int, raw_input().split()))
