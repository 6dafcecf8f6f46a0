#!/bin/sh
# Runs cargo with a standard library built from source, as both ARM targets need: the console's has
# no ready-made one, and Linux's is not built for the ARM11's floating-point unit.
#
#     tools/cargo-arm.sh build --target armv6k-nintendo-3ds ...
set -eu

sources=lib/rustlib/src/rust/library
version=$(rustc --version | cut -d ' ' -f 2)
fetched=$(cd "$(dirname "$0")/.." && pwd)/target/rust-src-$version

if [ ! -d "$(rustc --print sysroot)/$sources" ] && [ ! -d "$fetched/$sources" ] &&
    ! rustup component add rust-src; then
    if ! command -v micromamba >/dev/null; then
        echo "The rust-src component of Rust $version is needed: install it, or micromamba." >&2
        exit 1
    fi
    echo "Taking rust-src $version from conda-forge instead." >&2
    micromamba create --yes --quiet --no-deps --root-prefix "$fetched.cache" --prefix "$fetched" \
        --channel conda-forge "rust-src=$version"
fi

if [ ! -d "$(rustc --print sysroot)/$sources" ]; then
    # Cargo's only way to take the sources from outside the toolchain, which is not ours to change.
    export __CARGO_TESTS_ONLY_SRC_ROOT="$fetched/$sources"
fi

# This lets a stable toolchain use -Zbuild-std.
export RUSTC_BOOTSTRAP=1
exec cargo -Zbuild-std "$@"
