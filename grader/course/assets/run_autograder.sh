#!/usr/bin/env bash
# Gradescope runs this for each hand-in. If the grader fails, no results are written, and so no grade.
set -euo pipefail

# "auto" refuses to run where the kernel offers no sandbox; "none" then relies on the container alone.
sandbox=auto
flags=()

# Gradescope copies this script out of source/.
root=$(dirname "$(readlink -f "$0")")
[[ -d $root/source ]] || root=$(dirname "$root")
export GRADER_CACHE_DIR=${GRADER_CACHE_DIR:-$root/cache}

# Without a sandbox, only file modes keep the tests from a student's program, which grader runs as another user.
if [[ $sandbox = none && $EUID != 0 ]]; then
    echo "run_autograder: sandbox=none needs root, or students' programs could read the tests" >&2
    exit 3
fi
mkdir -p "$GRADER_CACHE_DIR" "$root/results"
for secret in "$root/source/assignment" "$root/results" "$root"/*.{json,zip} "$GRADER_CACHE_DIR"; do
    [[ -e $secret ]] || continue
    chown "$EUID" "$secret"
    chmod go-rwx "$secret"
done

exec "$root/source/program/start" grade "$root/source/assignment" "$root/submission" \
    --layout gradescope --output "$root/results" --sandbox "$sandbox" "${flags[@]}"
