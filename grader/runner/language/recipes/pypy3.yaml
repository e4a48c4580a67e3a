based_on: python3
name: PyPy 3
detected: false
tool: pypy3
install: sudo apt install pypy3
fingerprint: ["{bin}/libpypy3*-c.so", "{prefix}/lib/libpypy3*-c.so"]
if_too_slow:
environment:
  - PYTHONHASHSEED=0
  - PYTHONUTF8=1
  - PYTHONINTMAXSTRDIGITS=0
  - PYPY_GC_MAX={memory_mib}MB
  # By default the nursery's size follows the processor's cache, which on a server can take much of the memory
  # limit.
  - PYPY_GC_NURSERY=4MB
memory_overhead_mib: 64
fatal_out_of_memory: [Using too much memory, "Fatal RPython error: MemoryError"]
