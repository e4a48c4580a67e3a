#!/usr/bin/env bash
# Usage: run.sh BUILD [SECONDS [TARGET]...]. Fuzzes one target on each core, going on from what earlier runs found.
set -euo pipefail

root=$(readlink -f "$(dirname "$0")/../..")
build=$1
seconds=${2:-600}
targets=("${@:3}")
((${#targets[@]} > 0)) || mapfile -t targets < <(find "$root/testdata/fuzz" -mindepth 1 -type d -printf '%f\n')

# The folders whose string literals make up a target's dictionary.
folders_of() {
    case $1 in
    package) echo problem ;;
    settings) echo contest/config course runner/language ;;
    site) echo site course/term ;;
    notebook) echo runner/language ;;
    exercise) echo judge/exercise ;;
    csv) echo course/roster ;;
    hand_ins) echo course ;;
    comparer) echo problem/compare ;;
    multipart) echo server/http ;;
    protocol) echo runner/sandbox ;;
    *) echo base runner/language course/similarity ;;
    esac
}

fuzz() {
    local work=$build/fuzzing/$1 folder
    mkdir -p "$work/corpus"
    for folder in $(folders_of "$1"); do
        grep --recursive --include='*.cpp' --no-filename --only-matching --extended-regexp \
            '"[A-Za-z0-9_.@/:=<>{}-]{2,40}"' "$root/grader/$folder"
    done | grep --invert-match '\.hpp"' | sort --unique >"$work/dictionary"
    if "$build/bin/grader-fuzz" "--target=$1" -max_total_time="$seconds" -max_len=6000 -timeout=10 \
        -dict="$work/dictionary" -artifact_prefix="$work/" "$work/corpus" "$root/testdata/fuzz/$1" >"$work/log" 2>&1; then
        echo "$1: nothing found; $(tail -n 1 "$work/log")"
    else
        echo "$1: FAILED; see $work/log. Once that is mended, keep its input in testdata/fuzz/$1."
        return 1
    fi
}

# Several targets write files for each input.
[[ -n ${TMPDIR:-} || ! -w /dev/shm ]] || export TMPDIR=/dev/shm
export root build seconds
export -f fuzz folders_of
# shellcheck disable=SC2016 # The inner shell expands it.
printf '%s\n' "${targets[@]}" | xargs -P "$(nproc)" -n 1 bash -c 'fuzz "$1"' bash
