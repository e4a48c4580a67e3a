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

# "is_there LANGUAGE TOOL NAME" succeeds if the library or program NAME is installed.
is_there() {
    (cd "$(mktemp -d)" && bash "$source/find_requirement.sh" "$1" "$2" "$3") &>/dev/null
}

# "need_library LANGUAGE TOOL NAME PACKAGE" tries the usual names of packages if PACKAGE is empty.
need_library() {
    local package
    is_there "$@" && return
    apt-get update
    case $1 in
    python3) package=python3-${3,,} ;;
    java) package=lib${3,,}-java ;;
    *) package=lib${3%%[/.]*}-dev ;;
    esac
    for package in "${4:-$package}" "$3"; do
        DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends -- "$package" || continue
        is_there "$@" && return
    done
    if [[ $1 == python3 ]]; then
        need pip3 python3-pip
        PIP_BREAK_SYSTEM_PACKAGES=1 pip3 install -- "$3" && is_there "$@" && return
    fi
    echo "setup.sh: $3 could not be installed; add a line that installs it to this file" >&2
    exit 1
}

# The languages.

chmod +x "$source"/program/{start,grader,grader-loader,grader-sandbox}
