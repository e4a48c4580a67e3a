# The Debian and Ubuntu packages that ./run installs.
# shellcheck shell=bash disable=SC2034

# Debian 12's default Boost is too old, and it packages a newer one under another name.
boost=
if grep --quiet --no-messages '^VERSION_CODENAME=bookworm$' /etc/os-release; then boost=1.81; fi

library_packages=(
    "libboost$boost-dev" "libboost-filesystem$boost-dev" "libboost-json$boost-dev" "libboost-url$boost-dev"
    libarchive-dev libcli11-dev libcsv-dev libcurl4-openssl-dev libfmt-dev libicu-dev libnats-dev libpugixml-dev
    libseccomp-dev libsodium-dev libspdlog-dev libsqlite3-dev libssl-dev libtomlplusplus-dev libuchardet-dev
    libyaml-cpp-dev libgit2-dev libjs-codemirror libjs-katex libkainjow-mustache-dev libmd4c-dev
)
product_packages=(
    g++ cmake ninja-build ccache pkgconf "${library_packages[@]}" pandoc
    # The example submissions' languages.
    gcc make python3 python3-pytest
)
# Any JDK will do.
command -v javac >/dev/null || product_packages+=(default-jdk-headless)

deb_packages=(dpkg-dev file)
test_library_packages=(libgtest-dev libgmock-dev librapidcheck-dev)
test_packages=("${test_library_packages[@]}" chromium git nats-server openssl
    catch2 junit4 junit5 libassertj-core-java valgrind fonts-noto-core fonts-wqy-microhei poppler-utils
    "${deb_packages[@]}" fish groff-base systemd zsh)
conda_test_packages=('typst>=0.14' python=2.7)
# The other languages. The tests look for them in the system's folders, so no version manager's will do.
language_packages=(fp-compiler ghc golang-go kotlin libmono-system-numerics4.0-cil mono-mcs nodejs pypy3 ruby rustc)
qemu_packages=(e2fsprogs mmdebstrap)
arm64_packages=(qemu-system-arm)
if [[ $(uname -m) == aarch64 ]]; then
    qemu_packages+=(qemu-system-arm)
else
    qemu_packages+=(qemu-system-x86)
    arm64_packages+=(g++-aarch64-linux-gnu)
fi
root_packages=(debootstrap)
fuzz_packages=(clang-19 libclang-rt-19-dev llvm-19)
lint_packages=(clang-format-19 clang-tidy-19 shellcheck flake8 mypy eslint node-typescript)
bench_packages=(bubblewrap nats-server)
