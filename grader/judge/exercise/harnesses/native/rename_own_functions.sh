#!/bin/bash
# A hand-in may define a function of the C library, such as read(). This script gives that function another name in
# the hand-in and in the tests, so that the harness and the framework still call the library's.
set -e
cd .grader

# The archive's index lists each defined name after a tab. An archive without members has no index.
readelf --archive-index hand_in.a 2>/dev/null | sed -n 's/^\t//p' | grep -Fxf libc.names | sort -u |
    sed 's/.*/& own_&/' >renamings
[[ -s renamings ]] || exit 0
for file in hand_in.a tests_*.o; do objcopy --redefine-syms=renamings "$file"; done
