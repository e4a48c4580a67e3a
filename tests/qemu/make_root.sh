#!/usr/bin/env bash
# Usage: make_root.sh FOLDER ARCHITECTURE [PACKAGE]...
#
# This script unpacks a Debian system with a kernel, a compiler and Python into FOLDER/root. No program of
# that system is run, so the architecture may be a foreign one. The root is made again if the list changes.
set -euo pipefail
root=$1/root
architecture=$2
packages=("linux-image-cloud-$architecture" bash busybox-static g++ python3 "${@:3}")
[[ $(cat "$1/packages" 2>/dev/null) != "${packages[*]}" ]] || exit 0

# shellcheck source=/dev/null
source /etc/os-release
if [[ $ID != debian ]]; then
    echo "make_root.sh: the virtual machine is made from Debian's packages, so run this on Debian" >&2
    exit 1
fi
rm -rf "$root" "$1/packages"
mkdir -p "$root"/usr/{bin,sbin,lib}
echo "make_root.sh: unpacking Debian $VERSION_CODENAME for $architecture" >&2
# The root is piped through tar, so that its files belong to the caller, who need not be root. The folders at
# the top are links into /usr, as on an installed system.
ln --symbolic usr/bin usr/sbin usr/lib "$root/"
mmdebstrap --quiet --variant extract --architectures "$architecture" --include "${packages[*]}" "$VERSION_CODENAME" - |
    tar --extract --directory "$root" --keep-directory-symlink --no-same-owner --exclude ./dev --exclude ./usr/share/man

# The cross compiler would follow an absolute link out of the root.
find "$root/usr/lib" -type l -lname '/*' -name '*.so*' -print0 | while IFS= read -r -d '' link; do
    ln --symbolic --force --relative --no-dereference "$root$(readlink "$link")" "$link"
done
echo "${packages[*]}" >"$1/packages"
