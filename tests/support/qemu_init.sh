#!/bin/busybox sh
# shellcheck shell=sh
# This script is the first process of the virtual machine that in_qemu.sh starts. It runs the sandbox's tests
# as root and then as an ordinary user.

# The sandbox calls pivot_root, which fails on an initramfs, so everything moves to a tmpfs first.
if [ "$1" != moved ]; then
    /bin/busybox mkdir /new
    /bin/busybox mount -t tmpfs -o mode=755 tmpfs /new
    /bin/busybox cp -a /bin /opt /etc /lib* /init /new
    exec /bin/busybox switch_root /new /init moved
fi

/bin/busybox --install -s /bin
mkdir /proc /sys /dev /tmp
chmod 1777 /tmp
mount -t proc proc /proc
mount -t sysfs sysfs /sys
mount -t devtmpfs devtmpfs /dev
ln -s /proc/self/fd/0 /dev/stdin
ln -s /proc/self/fd/1 /dev/stdout
ip link set lo up
mount -t cgroup2 cgroup2 /sys/fs/cgroup
echo "+memory +pids" >/sys/fs/cgroup/cgroup.subtree_control
echo
uname -sr

# run_tests NAME COMMAND... runs the command alone in a new cgroup that belongs to the user NAME, as
# `systemd-run --scope -p Delegate=yes` does.
run_tests() {
    group=/sys/fs/cgroup/$1
    mkdir "$group"
    if [ "$1" != root ]; then chown -R "$1" "$group"; fi
    echo "As $1:"
    shift
    sh -c 'echo $$ >"$0/cgroup.procs" && exec "$@"' "$group" "$@" || failed=yes
    # The grader must have removed every cgroup that it made, no test may have been skipped, and the tests
    # must have used cgroup v2.
    if ! rmdir "$group" || grep -q 'result="skipped"' /tmp/results.xml || ! grep -q cgroup2 /tmp/results.xml; then
        echo "Cgroups were left behind, or not used."
        failed=yes
    fi
    rm /tmp/results.xml
}

failed=
tests="exec /opt/sandbox-tests --gtest_brief=1 --gtest_color=no --gtest_output=xml:/tmp/results.xml $(cat /etc/test-flags)"
run_tests root sh -c "$tests"
run_tests user su user -c "$tests"
[ -n "$failed" ] || echo "All passed on cgroup v2."
poweroff -f
