version: 1
files: [Makefile, "*.c", "*.h"]
build: make
cases:
  - {name: standard input, run: ./dedup, stdin: "b\na\nb\n", stdout: "b\na\n", points: 20, show: everything}
  - {name: usage, run: ./dedup a b c, exit: 1, stderr: {contains: usage}, points: 10, show: everything}
  - {name: no such file, run: ./dedup absent.txt, exit: 1, stderr: {contains: absent.txt}, points: 10}
  - {name: to a file, run: ./dedup names.txt out.txt, files: {out.txt: names-once.txt}, points: 20}
  - {name: many lines, run: "(seq 500; seq 800) | ./dedup", points: 20}
  - {name: frees its memory, run: ./dedup names.txt, leaks: fail, points: 20, show: everything}
