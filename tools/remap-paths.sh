#!/bin/sh
# A RUSTC_WRAPPER that keeps this machine's folders out of a program, where panic messages would name
# them. RUSTFLAGS would do it too, but would replace the flags of .cargo/config.toml.
set -eu

exec "$@" \
    --remap-path-prefix="$(cd "$(dirname "$0")/.." && pwd)=halocline" \
    --remap-path-prefix="${CARGO_HOME:-$HOME/.cargo}=cargo" \
    --remap-path-prefix="$("$1" --print sysroot)=rust"
