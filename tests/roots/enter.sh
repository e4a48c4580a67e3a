#!/usr/bin/env bash
# Usage: enter.sh ROOT COMMAND...
#
# This script runs a command in another system's root folder, and needs root. It uses pivot_root, because the
# kernel denies user namespaces after a chroot. The mounts and the processes end with the command.
set -euo pipefail
if (($$ != 1)); then exec unshare --mount --pid --fork --kill-child "$0" "$@"; fi

mount --bind "$1" "$1"
cd "$1"
shift
mount --types proc proc proc
mount --rbind /dev dev
mount --rbind /sys sys
pivot_root . .
umount --no-mtab --lazy .
cd /
# This shell stays process 1, which reaps orphans.
env --ignore-environment HOME=/root LANG=C.UTF-8 PATH=/usr/sbin:/usr/bin:/sbin:/bin "$@" || exit
