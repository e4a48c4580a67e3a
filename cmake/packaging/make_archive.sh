#!/usr/bin/env bash
# Usage: make_archive.sh BUILD [FOLDER]
#
# This script makes the archive that runs on any Linux, and prints its path. The archive is an ordinary
# installation, in which the program is replaced by a portable copy.
set -euo pipefail
umask 022
build=$1
name=$("$build/bin/grader" --version | tr ' ' -)
archive=${2:-$build}/$name-$(uname -m).tar
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
prefix=$work/$name

cmake --install "$build" --prefix "$prefix" >/dev/null
"$build/bin/write-portable-copy" "$prefix/libexec/grader" >"$work/sources"
strip "$prefix"/libexec/grader/grader{,-sandbox}
ln --symbolic --force ../libexec/grader/start "$prefix/bin/grader"

# The libraries' licences ask that their notices go with them, and that their sources can be found.
notices=$prefix/share/doc/grader/notices
if command -v dpkg-query >/dev/null; then
    # dpkg knows a library either under /lib or under /usr/lib, and does not know one from outside the system.
    mapfile -t paths < <(grep '[.]so' "$work/sources" | xargs -d '\n' readlink -f | sed 'p; s|^/usr||')
    mapfile -t packages < <(dpkg-query --search "${paths[@]}" 2>/dev/null | sed 's/: .*//' | sort --unique)
    for package in "${packages[@]}"; do cp "/usr/share/doc/${package%:*}/copyright" "$notices/${package%:*}"; done
    dpkg-query --show --showformat '${source:Package} ${source:Version}\n' "${packages[@]}" | sort --unique >"$notices/versions"
    cp --recursive --dereference /usr/share/common-licenses "$notices/"
fi

tar --create --file "$archive" --directory "$work" --sort name --owner 0 --group 0 --numeric-owner "$name"
echo "$archive"
