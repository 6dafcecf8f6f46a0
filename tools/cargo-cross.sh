#!/bin/sh
# Runs cargo for a target, whose standard library is installed, added by rustup, or else built.
#
#     tools/cargo-cross.sh x86_64-pc-windows-gnu build --release
set -eu

target=$1 command=$2
shift 2
set -- "$command" --target "$target" "$@"
if [ -d "$(rustc --print target-libdir --target "$target")" ] || rustup target add "$target"; then
    exec cargo "$@"
fi
echo "Building the standard library for $target instead." >&2
exec "$(dirname "$0")/cargo-arm.sh" "$@"
