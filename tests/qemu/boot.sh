#!/usr/bin/env bash
# Usage: boot.sh BUILD ARCHITECTURE [GOOGLETEST FLAGS]
#
# This script boots the root that make_root.sh made, under software emulation and with no network. There
# init.sh runs the build's sandbox tests and a verify, on cgroup v2 and Debian's kernel.
set -euo pipefail
build=$1
work=$build/qemu
root=$work/root
own=$root/opt/grader
source=$(readlink -f "$(dirname "$0")/../..")

case $2 in
arm64) machine=(qemu-system-aarch64 -machine virt -cpu neoverse-n1) console=ttyAMA0 ;;
*) machine=(qemu-system-x86_64 -cpu max) console=ttyS0 ;;
esac

rm -rf "$own"
mkdir -p "$own"
cp "$build"/bin/{grader,grader-sandbox,sandbox-tests,sandbox-probe} "$source/tests/qemu/init.sh" "$own/"
cp --recursive --dereference "$source/testdata/packages" "$own/"
printf '%s\n' "${*:3}" >"$own/test-flags"
chmod -R a+rX "$own"
trap 'rm -f "$work/disk"' EXIT
/usr/sbin/mke2fs -q -F -t ext4 -d "$root" "$work/disk" 4G >/dev/null

# Debian's cloud kernel has its drivers for NVMe and ext4 built in, so it needs no initramfs.
timeout 3000 "${machine[@]}" -accel tcg,thread=multi -smp 2 -m 3G -nic none -nographic -no-reboot \
    -drive "file=${work//,/,,}/disk,format=raw,if=none,id=disk,cache=unsafe" -device nvme,drive=disk,serial=0 \
    -kernel "$root"/boot/vmlinuz-* \
    -append "console=$console root=/dev/nvme0n1 rootwait rw loglevel=0 panic=-1 init=/opt/grader/init.sh" </dev/null |
    sed -u -n 's/\r//; /^Linux [0-9]/,$p' | tee "$work/log"
grep --quiet '^All passed on cgroup v2' "$work/log"
