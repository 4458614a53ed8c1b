#!/bin/sh
# Installs the Debian or Ubuntu packages that are missing. On another system, it names them.
# Usage: scripts/deps.sh GROUP...
# A group is build, conformance, check-install, check-abi, ports, coverage, firmware, fuzz, lint
# or bench.
set -eu

packages=
for group in "$@"; do
    case $group in
    build) more='gcc libc6-dev make pkg-config libcjson-dev libcsv-dev libutf8proc-dev
                 libcmocka-dev locales' ;;
    lint) more='g++ clang clang-format clang-tidy shellcheck libsqlite3-dev libpq-dev' ;;
    conformance) more='graphviz libsqlite3-dev libpq-dev postgresql gcc-arm-none-eabi' ;;
    check-abi) more='abigail-tools' ;;
    ports) more='clang musl-tools gcc-i686-linux-gnu libc6-dev-i386-cross gcc-aarch64-linux-gnu
                 libc6-dev-arm64-cross qemu-user dpkg-dev xz-utils' ;;
    bench) more='dataset-fashion-mnist' ;;
    firmware) more='gcc-arm-none-eabi' ;;
    fuzz) more='clang libclang-rt-14-dev' ;;
    coverage) more='gcovr' ;;
    check-install) more='g++ cmake graphviz' ;;
    *) echo "deps: no group is named '$group'" >&2 && exit 2 ;;
    esac
    packages="$packages $more"
done

# shellcheck disable=SC2086 # The list is split into words on purpose.
set -- $packages

if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "deps: this is not Debian or Ubuntu, so nothing was installed."
    echo "deps: install your system's equivalents of: $*"
    exit 0
fi

missing=
for package in "$@"; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
        missing="$missing $package"
done
if [ -z "$missing" ]; then
    echo "deps: nothing to install"
    exit 0
fi

as_root=
if [ "$(id -u)" -ne 0 ]; then
    if ! command -v sudo >/dev/null; then
        echo "deps: sudo is not available. As root, run: apt-get install$missing" >&2
        exit 1
    fi
    as_root=sudo
fi

echo "deps: installing$missing"
$as_root apt-get update -qq
# shellcheck disable=SC2086
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
