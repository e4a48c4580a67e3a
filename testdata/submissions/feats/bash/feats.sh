#!/bin/bash
# shellcheck source=/dev/null
source ./helper.sh

# Long strings are slow in a multibyte locale.
LC_ALL=C
read -r feat
kept=()
case $feat in
recurse) descend 1000 ;;
hoard)
    printf -v block '%1000000s' ''
    while ((${#kept[@]} < 1000)); do kept+=("$block"); done
    ;;
grab) block=$(head -c 1G /dev/zero | tr "\0" x) ;;
throw) : "${missing:?}" ;;
esac
echo "done"
