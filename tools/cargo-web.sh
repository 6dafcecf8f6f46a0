#!/bin/sh
# Runs a cargo command on the page's crate, for WebAssembly.
#
#     tools/cargo-web.sh build
set -eu

root=$(cd "$(dirname "$0")/.." && pwd)
target=wasm32-unknown-unknown
command=$1
shift

# RUSTFLAGS would replace the flags of .cargo/config.toml, SIMD among them.
unset RUSTFLAGS CARGO_ENCODED_RUSTFLAGS
RUSTC_WRAPPER=$root/tools/remap-paths.sh "$root/tools/cargo-cross.sh" $target "$command" \
    --locked --package halocline-web --profile web --target-dir "$root/target" "$@"

wasm=$root/target/$target/web/halocline_web.wasm
if [ "$command" = build ] && grep -aqF -e "$root/src/" -e "$root/target/" \
    -e "${CARGO_HOME:-$HOME/.cargo}/" -e "$(rustc --print sysroot)/" "$wasm"; then
    echo "$wasm holds a path of this machine." >&2
    exit 1
fi
