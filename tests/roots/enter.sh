#!/usr/bin/env bash
# Usage: enter.sh ROOT USER COMMAND...
#
# This script runs a command in another system's root folder, and needs root. It uses pivot_root, because the
# kernel denies user namespaces after a chroot. The mounts and the processes end with the command.
set -euo pipefail
if (($$ != 1)); then exec env container=grader unshare --mount --pid --fork --kill-child "$0" "$@"; fi

mount --bind "$1" "$1"
cd "$1"
user=$2
shift 2
mount --types proc proc proc
# A package's scripts must not change the kernel's settings. Other users cannot, and get no such mount, because
# it would keep a sandbox from mounting its own /proc.
if [[ $user == root ]]; then mount --bind --read-only proc/sys proc/sys; fi
mount --rbind /dev dev
mount --rbind /sys sys
pivot_root . .
umount --no-mtab --lazy .
cd /
# This shell stays process 1, which reaps orphans.
env --ignore-environment LANG=C.UTF-8 PATH=/usr/sbin:/usr/bin:/sbin:/bin runuser --user "$user" -- "$@" || exit
