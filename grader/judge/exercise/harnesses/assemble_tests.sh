#!/bin/bash
# Usage: assemble_tests.sh COMPILER. Assembles the tests into objects that use the hand-in's own functions.
#
# A hand-in may define a function of the C library, such as read(). That function gets another name in the hand-in
# and in the tests, so that the harness and the framework still call the library's.
set -e
cd .grader
"$1" -c tests_*.s

names() {
    nm --defined-only "$@" | awk 'NF == 3 { sub(/@.*/, "", $3); print $3 }' | sort -u
}

comm -12 <(names --extern-only hand_in.a) <(names --dynamic "$("$1" -print-file-name=libc.so.6)") |
    sed 's/.*/& own_&/' >renamings
[[ -s renamings ]] || exit 0
for file in hand_in.a tests_*.o; do objcopy --redefine-syms=renamings "$file"; done
