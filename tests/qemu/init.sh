#!/bin/busybox sh
# shellcheck shell=sh
# This script is the first process of the virtual machine that boot.sh starts. It runs the sandbox's tests as
# root and as an ordinary user, and then verifies packages as that user.
export PATH=/usr/bin:/usr/sbin TERM=dumb NO_COLOR=1
/bin/busybox --install -s /usr/bin
mkdir -p /proc /sys /dev /tmp
chmod 1777 /tmp
mount -t proc proc /proc
mount -t sysfs sysfs /sys
mount -t devtmpfs devtmpfs /dev
ln -s /proc/self/fd/0 /dev/stdin
ln -s /proc/self/fd/1 /dev/stdout
ln -s /proc/self/fd/2 /dev/stderr
ln -s /proc/self/fd /dev/fd
printf 'root:x:0:0::/root:/bin/sh\nuser:x:1000:1000::/tmp/home:/bin/sh\n' >/etc/passwd
ip link set lo up
mount -t cgroup2 cgroup2 /sys/fs/cgroup
echo "+memory +pids" >/sys/fs/cgroup/cgroup.subtree_control
echo
uname -srm

# run_as NAME COMMAND runs the command as the user NAME, alone in a new cgroup that belongs to that user, as
# `systemd-run --scope -p Delegate=yes` does.
run_as() {
    group=/sys/fs/cgroup/$1
    mkdir "$group"
    chown -R "$1" "$group"
    echo "As $1: $2"
    sh -c 'echo $$ >"$0/cgroup.procs" && exec "$@"' "$group" su "$1" -c "exec $2" || failed=yes
    rmdir "$group" || failed=yes
}

failed=
cd /opt/grader || poweroff -f
for name in root user; do
    run_as $name "./sandbox-tests --gtest_brief=1 --gtest_color=no --gtest_output=xml:/tmp/$name.xml $(cat test-flags)"
    if grep -q 'result="skipped"' /tmp/$name.xml || ! grep -q cgroup2 /tmp/$name.xml; then
        echo "Tests were skipped, or did not use cgroup v2."
        failed=yes
    fi
done
chown -R user packages
# Under emulation, Python takes a second just to start.
for sandbox in namespaces landlock; do
    run_as user "./grader verify packages/function packages/subtasks --strict --time-limit 30 --limits cgroup2 --sandbox $sandbox"
done
[ -n "$failed" ] || echo "All passed on cgroup v2."
poweroff -f
