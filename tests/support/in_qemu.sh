#!/usr/bin/env bash
# Usage: in_qemu.sh BUILD [GOOGLETEST FLAGS]
#
# This script runs the sandbox's tests on cgroup v2, whichever version the host has. It boots Debian's cloud
# kernel in QEMU, under software emulation and with no network. It works only on x86-64.
set -euo pipefail
build=$1
shift
work=$build/qemu
image=$work/root

fetch_kernel() {
    local package
    package=$(apt-cache depends linux-image-cloud-amd64 | sed -n 's/.*Depends: \(linux-image-[0-9].*\)/\1/p')
    (cd "$work" && apt-get download "$package" && dpkg-deb --fsys-tarfile "$package"_*.deb |
        tar --extract --to-stdout --wildcards './boot/vmlinuz-*' >kernel.partial && rm ./*.deb)
    mv "$work/kernel.partial" "$work/kernel"
}

add_program() {
    cp "$1" "$image/opt/"
    { ldd "$1" 2>/dev/null || true; } | { grep -o '/[^ ]*' || true; } | while read -r library; do
        mkdir -p "$image$(dirname "$library")"
        cp --dereference "$library" "$image$library"
    done
}

rm -rf "$image"
mkdir -p "$image"/{bin,opt,etc}
[[ -f $work/kernel ]] || fetch_kernel
cp /bin/busybox "$image/bin/"
for program in sandbox-tests sandbox-probe grader-sandbox; do add_program "$build/bin/$program"; done
cp "$(dirname "$0")/qemu_init.sh" "$image/init"
printf '%s\n' "$*" >"$image/etc/test-flags"
printf 'user:x:1000:1000::/tmp:/bin/sh\n' >"$image/etc/passwd"
chmod -R a+rX "$image"
(cd "$image" && find . | cpio --quiet --create --format newc --owner 0:0) >"$work/initramfs"

timeout 1800 qemu-system-x86_64 -accel tcg,thread=multi -smp 2 -m 2G -nic none -nographic -no-reboot \
    -kernel "$work/kernel" -initrd "$work/initramfs" -append 'console=ttyS0 loglevel=0 panic=-1' </dev/null |
    sed -u -n 's/\r//; /^Linux [0-9]/,$p' | tee "$work/log"
grep --quiet '^All passed on cgroup v2' "$work/log"
