#!/bin/sh
# Gives a GitHub Actions job the pinned Rust, and with `3ds` what devkitPro's image lacks. It changes
# the machine's default Rust, so it runs nowhere else.
set -eu

: "${GITHUB_PATH:?is not set, and this is only for GitHub Actions}"
add_to_path() {
    PATH=$1:$PATH
    echo "$1" >>"$GITHUB_PATH"
}

if ! command -v rustup >/dev/null; then
    curl --proto '=https' --fail --silent --show-error --retry 3 https://sh.rustup.rs |
        sh -s -- -y --no-modify-path --default-toolchain none
    add_to_path "$HOME/.cargo/bin"
fi
version=$(sed -n 's/^channel = "\(.*\)"$/\1/p' console/rust-toolchain.toml)
rustup toolchain install "$version" --no-self-update --profile minimal --component clippy,rustfmt,rust-src
rustup default "$version"
[ "${1:-}" = 3ds ] || exit 0

add_to_path "$DEVKITARM/bin"
tools/apt-install.sh clang libclang-dev
cargo install --locked cargo-3ds@0.1.5
# The last releases that run on the image's Debian 12. Later ones need a newer glibc.
tools/download.sh target/downloads/makerom.zip dd596854718c195c6e3229286be485b122921715555af8ae5cf8e9a465d9f970 \
    https://github.com/3DSGuy/Project_CTR/releases/download/makerom-v0.18.4/makerom-v0.18.4-ubuntu_x86_64.zip
tools/download.sh target/downloads/bannertool.zip e4259c08fe8944ebadd5f4b96f9a8603e5427338074cfc46323fbbc3410d51ed \
    https://github.com/Epicpkmn11/bannertool/releases/download/v1.2.2/bannertool.zip
unzip -j -o target/downloads/makerom.zip makerom -d "$DEVKITPRO/tools/bin"
unzip -j -o target/downloads/bannertool.zip linux-x86_64/bannertool -d "$DEVKITPRO/tools/bin"
chmod +x "$DEVKITPRO/tools/bin/makerom" "$DEVKITPRO/tools/bin/bannertool"
