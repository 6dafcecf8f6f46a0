#!/bin/sh
# Tests the making of downloads, with a program that is already built.
#
#     tools/test-dist.sh target/debug/halocline
set -eu

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Runs a command that must fail, with a message that has the first argument in it.
refuses() {
    message=$1
    shift
    if "$@" >"$scratch/log" 2>&1 || ! grep -qF "$message" "$scratch/log"; then
        cat "$scratch/log" >&2
        echo "This should have failed with \"$message\": $*" >&2
        exit 1
    fi
}

echo "The archive runs away from the checkout, and is the same whatever the umask and the time zone."
make -s dist PROGRAM="$1" DIST="$scratch/a"
(umask 077 && TZ=Asia/Tokyo make -s dist PROGRAM="$1" DIST="$scratch/b")
cmp "$scratch"/a/*.tar.gz "$scratch"/b/*.tar.gz

echo "A dead link is found."
tar -xzf "$scratch"/a/*.tar.gz -C "$scratch"
rm "$scratch"/halocline-*/docs/pictures/panel.png
(cd "$scratch" && tar -cf - halocline-* | gzip -1 >b/damaged.tar.gz)
refuses "links to ../pictures/panel.png" tools/check-archive.sh "$scratch/b/damaged.tar.gz"

echo "Every system's crates have their licences, and one that has none stops the build."
tools/licences.sh "$scratch/licences" Cargo.toml x86_64-pc-windows-gnu aarch64-apple-darwin x86_64-apple-darwin
refuses "has no licence text" env UNPUBLISHED_LICENCES=/dev/null make dist PROGRAM="$1" DIST="$scratch/c"

echo "A tag must be the version, and the QR code holds the address of its .cia."
refuses "is not v" make check-tag TAG=v999.0.0
make -s dist-qr DIST="$scratch/a" REPOSITORY_URL=https://example.org/some/body TAG=v1.2.3
[ "$(zbarimg --quiet --raw --nodbus "$scratch"/a/*.png)" = \
    https://example.org/some/body/releases/download/v1.2.3/halocline.cia ]

echo "Every make command that the README and the manual give is a target."
# shellcheck disable=SC2016
grep -ohE '(`|^)make [a-z0-9-]+(`| +[#A-Z])' README.md docs/*/*.md | sed 's/^.*make //; s/[` ].*//' | sort -u >"$scratch/targets"
grep -qx run "$scratch/targets"
while read -r target; do
    grep -q "^$target:" Makefile ./*.mk || { echo "There is no make $target." >&2 && exit 1; }
done <"$scratch/targets"
