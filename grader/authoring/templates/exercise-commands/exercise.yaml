version: 1
files: [average.c]     # These files are taken from a hand-in.
build: gcc -g -Wall -o average average.c
cases:
  - {name: three numbers, run: ./average, stdin: "3\n1 2 6\n", stdout: {last_number: 3}, show: everything}
  - {name: a fraction, run: ./average, stdin: "3\n1 1 2\n", stdout: {last_number: 1.33, tolerance: 0.01}}
  - {name: no numbers, run: ./average, stdin: "0\n", exit: 1, stderr: {contains: no numbers}}
