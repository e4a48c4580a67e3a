#!/usr/bin/env bash
# Usage: enter.sh ROOT COMMAND...
#
# This script runs a command in another system's root folder, and needs root. It uses pivot_root, because the
# kernel denies user namespaces after a chroot. The mounts and the processes end with the command.
set -euo pipefail
if (($$ != 1)); then exec env container=grader unshare --mount --pid --fork --kill-child "$0" "$@"; fi

mount --bind "$1" "$1"
cd "$1"
shift
mount --types proc proc proc
# A package's scripts must not change the kernel's settings. The kernel lets a sandbox mount its own /proc
# only if one without such a cover exists, so a second is mounted out of the way.
mount --bind --read-only proc/sys proc/sys
mount --mkdir --types proc proc root/.proc
mount --rbind /dev dev
mount --rbind /sys sys
pivot_root . .
umount --no-mtab --lazy .
cd /
# This shell stays process 1, which reaps orphans.
env --ignore-environment HOME=/root LANG=C.UTF-8 PATH=/usr/sbin:/usr/bin:/sbin:/bin "$@" || exit
