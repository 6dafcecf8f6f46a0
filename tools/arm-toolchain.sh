# shellcheck shell=sh
# Sourced by the scripts that build for ARM, with $root set to the repository. It selects the Rust
# that console/rust-toolchain.toml pins, and finds the sources of its standard library.

version=$(sed -n 's/^channel = "\(.*\)"$/\1/p' "${root:?}/console/rust-toolchain.toml")

# The active toolchain serves if it is that version, whatever rustup calls it.
if [ "$(rustc --version | cut -d ' ' -f 2)" != "$version" ]; then
    if ! rustup run "$version" rustc --version >/dev/null 2>&1 &&
        ! rustup toolchain install "$version" --no-self-update --component rust-src; then
        echo "The ARM builds need Rust $version exactly, and this is $(rustc --version)." >&2
        echo "Install rustup (https://rustup.rs), and run: rustup toolchain install $version" >&2
        exit 1
    fi
    export RUSTUP_TOOLCHAIN="$version"
fi

sysroot=$(rustc --print sysroot)
sources=lib/rustlib/src/rust/library
fetched=$root/target/rust-src-$version

if [ ! -d "$sysroot/$sources" ] && [ ! -d "$fetched/$sources" ] &&
    ! rustup component add rust-src; then
    if ! command -v micromamba >/dev/null; then
        echo "The rust-src component of Rust $version is needed: install it, or micromamba." >&2
        exit 1
    fi
    echo "Taking rust-src $version from conda-forge instead." >&2
    micromamba create --yes --quiet --no-deps --root-prefix "$fetched.cache" --prefix "$fetched" \
        --channel conda-forge "rust-src=$version"
fi

if [ ! -d "$sysroot/$sources" ]; then
    # Cargo's only way to take the sources from outside the toolchain, which is not ours to change.
    export __CARGO_TESTS_ONLY_SRC_ROOT="$fetched/$sources"
fi

# By its path, or in console/ rustup would fetch the same version again under the pinned name.
export RUSTUP_TOOLCHAIN="$sysroot"
# This lets a stable toolchain use -Zbuild-std and unstable features.
export RUSTC_BOOTSTRAP=1
