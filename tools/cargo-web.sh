#!/bin/sh
# Runs a cargo command on the page's crate, for WebAssembly. The standard library is the installed
# one, or rustup's, or else is built from source as it is for ARM.
#
#     tools/cargo-web.sh build
set -eu

root=$(cd "$(dirname "$0")/.." && pwd)
target=wasm32-unknown-unknown
command=$1
shift

if [ ! -d "$(rustc --print target-libdir --target $target)" ] &&
    ! rustup target add $target 2>/dev/null; then
    # shellcheck source=tools/arm-toolchain.sh
    . "$root/tools/arm-toolchain.sh"
    set -- -Zbuild-std=std,panic_abort "$@"
fi

# A panic's message names its source file, which must not give away this machine's folders.
cargo_home=${CARGO_HOME:-$HOME/.cargo}
sysroot=$(rustc --print sysroot)
remaps=
for pair in "$root=halocline" "$cargo_home=cargo" "$sysroot=rust"; do
    remaps="$remaps'''--remap-path-prefix=$pair''',"
done

# RUSTFLAGS would replace these flags and those of .cargo/config.toml, SIMD among them.
unset RUSTFLAGS CARGO_ENCODED_RUSTFLAGS
cargo "$command" --locked --package halocline-web --target $target --profile web \
    --target-dir "$root/target" --config "target.$target.rustflags=[$remaps]" "$@"

wasm=$root/target/$target/web/halocline_web.wasm
if [ "$command" = build ] &&
    grep -aqF -e "$root/src/" -e "$root/target/" -e "$cargo_home/" -e "$sysroot/" "$wasm"; then
    echo "$wasm holds a path of this machine." >&2
    exit 1
fi
