#!/usr/bin/env bash
# Usage: try_archive.sh ARCHIVE FOLDER [RELEASE]...
#
# This script proves that the archive runs on Debian 11 and 13, as an ordinary user and with only the
# languages' toolchains. It needs root, for debootstrap, and keeps the minimal roots in FOLDER.
set -euo pipefail
archive=$1
folder=$2
releases=("${@:3}")
((${#releases[@]} > 0)) || releases=(bullseye trixie)
enter=$(dirname "$(readlink -f "$0")")/enter.sh

make_root() {
    rm -rf "$1"
    mkdir -p "$1"
    debootstrap --variant=minbase "$2" "$1"
    "$enter" "$1" root env DEBIAN_FRONTEND=noninteractive \
        apt-get install --yes --no-install-recommends g++ python3 python3-pytest default-jdk-headless
    "$enter" "$1" root useradd --create-home user
}

for release in "${releases[@]}"; do
    root=$folder/$release
    echo "Debian $release:"
    [[ -d $root/home/user ]] || make_root "$root" "$release" >/dev/null
    install --mode 644 "$archive" "$root/tmp/grader.tar"
    "$enter" "$root" user bash -eu <<'END'
cd && rm -rf trial .cache && mkdir trial && cd trial
tar -xf /tmp/grader.tar
PATH=$(echo "$PWD"/grader-*/bin):/usr/bin:/bin
grader doctor
grader new examples examples --quiet
grader verify examples/problems/oddstone
grader verify examples/packages/function examples/exercises/duration --sandbox landlock
grader grade examples/class examples/class/canvas --roster examples/class/gradebook.csv --output grades
coproc grader serve examples/site --listen 127.0.0.1:0 --json
read -r greeting <&"${COPROC[0]}"
port=$(grep --only-matching --perl-regexp '127.0.0.1:\K[0-9]+' <<<"$greeting")
GRADER_PASSWORD=s1-password grader submit --url "http://localhost:$port" --user s1 --assignment hw01 \
    examples/site/courses/cs101/hw01/addup/submissions/accepted/addup.py
kill "$COPROC_PID" && wait
END
done
echo "The archive works on: ${releases[*]}"
