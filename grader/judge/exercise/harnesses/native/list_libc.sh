#!/bin/bash
# Usage: list_libc.sh COMPILER. Lists the names that the C library defines, for rename_own_functions.sh.
nm --defined-only --dynamic "$("$1" -print-file-name=libc.so.6)" |
    awk 'NF == 3 { sub(/@.*/, "", $3); print $3 }' >.grader/libc.names
