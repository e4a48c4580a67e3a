#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image.
set -euo pipefail
source=$(dirname "$(readlink -f "$0")")

# "need TOOL PACKAGE..." installs the packages unless the tool is there already.
need() {
    command -v "$1" >/dev/null && return
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "${@:2}"
}

# The languages.

chmod +x "$source/program/loader" "$source/program/grader" "$source/program/grader-sandbox"
