#!/bin/sh
# Runs cargo with a standard library built from source, as both ARM targets need: the console's has
# no ready-made one, and Linux's is not built for the ARM11's floating-point unit.
#
#     tools/cargo-arm.sh build --target armv6k-nintendo-3ds ...
set -eu

root=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=tools/arm-toolchain.sh
. "$root/tools/arm-toolchain.sh"
exec cargo -Zbuild-std "$@"
