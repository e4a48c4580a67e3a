#!/bin/sh
# This script runs a test program from the build's bin folder as a user without privileges. The programs are
# copied first, since that user may be unable to reach the checkout.
set -eu

program=$1
shift
if [ "$(id -u)" != 0 ]; then
    echo "Skipped: this user is an ordinary one, so the other tests have covered it."
    exit 77
fi

home=$(mktemp -d /tmp/grader-user-XXXXXX)
trap 'rm -rf "$home"' EXIT
bin=$(dirname "$program")
mkdir "$home/bin" "$home/tmp" "$home/reports"
cp "$program" "$bin/grader" "$bin/grader-sandbox" "$bin/sandbox-probe" "$home/bin"
cp -R "$(dirname "$0")/../../testdata" "$home/testdata"
user=59123
chown -R "$user:$user" "$home"
cd "$home"
setpriv --reuid "$user" --regid "$user" --clear-groups \
    env -i HOME="$home" TMPDIR="$home/tmp" GRADER_STARTUP="${GRADER_STARTUP:-auto}" PATH=/usr/local/bin:/usr/bin:/bin \
    GRADER_TESTDATA="$home/testdata" GRADER_TEST_CACHE="$home/cache" \
    ASAN_OPTIONS="log_path=$home/reports/asan" UBSAN_OPTIONS="log_path=$home/reports/ubsan" \
    "$home/bin/$(basename "$program")" --gtest_brief=1 "$@"
# Any sanitizer report fails the run, even a report from a grader that a test expected to fail.
if grep -r '' "$home/reports"; then exit 1; fi
