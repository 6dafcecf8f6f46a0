#!/bin/sh
# Runs `cargo 3ds` in console/, on the pinned Rust.
#
#     tools/cargo-3ds.sh build --release
set -eu

root=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=tools/arm-toolchain.sh
. "$root/tools/arm-toolchain.sh"
cd "$root/console"
export RUSTC="$root/tools/as-nightly.sh" CARGO="$root/tools/as-nightly.sh"
# Not through cargo, which would set CARGO to itself.
exec cargo-3ds 3ds "$@"
