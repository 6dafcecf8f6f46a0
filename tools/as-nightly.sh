#!/bin/sh
# Stands in for rustc and cargo under cargo-3ds, which wants a version that says "nightly" although
# RUSTC_BOOTSTRAP gives it all that it needs. The build itself sees the real ones.
unset RUSTC CARGO
case $1 in
-vV) rustc -vV | sed 's/^release: .*/&-nightly/' ;;
--print) exec rustc "$@" ;;
*) exec cargo "$@" ;;
esac
