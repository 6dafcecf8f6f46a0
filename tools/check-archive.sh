#!/bin/sh
# Unpacks a download somewhere else, follows its manual's links, and plays a second of it if this
# machine can. With --built-here, no file in it may name one of this machine's folders.
#
#     tools/check-archive.sh ARCHIVE [--built-here]
set -eu

root=$(cd "$(dirname "$0")/.." && pwd)
archive=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
    echo "$archive: $1" >&2
    exit 1
}

case $archive in
*.zip) unzip -q "$archive" -d "$scratch" ;;
*) tar -xzf "$archive" -C "$scratch" ;;
esac
cd "$scratch"/halocline-*

for file in LICENSE-MIT LICENSE-APACHE LICENSE-THIRD-PARTY.txt LICENSE-RUST.html; do
    [ -s $file ] || fail "it has no $file"
done

# The manual's own test checks the headings that links name. Here it is the files that may be missing.
find . -name '*.md' -exec grep -oH '](\([^)#:]*\)[)#]' {} + | sed 's/:](/ /; s/.$//' | while read -r page link; do
    [ -e "$(dirname "$page")/$link" ] || fail "$page links to $link, which is not in it"
done

if [ "${2:-}" = --built-here ] && grep -rlF -e "$root/src/" -e "$root/target/" -e "${CARGO_HOME:-$HOME/.cargo}/" \
    -e "$(rustc --print sysroot)/" . >&2; then
    fail "those files name folders of this machine"
fi

case $(uname)/$(basename "$archive") in
Linux/*-linux-*) set -- ./halocline ;;
Darwin/*-macos*) set -- Halocline.app/Contents/MacOS/halocline ;;
*) exit 0 ;;
esac
# Where Linux lets a user have mounts of their own, an empty folder covers the checkout.
if unshare --map-root-user --mount mount -t tmpfs none "$root" 2>/dev/null; then
    # shellcheck disable=SC2016
    set -- unshare --map-root-user --mount sh -c 'mount -t tmpfs none "$0" && exec "$@"' "$root" "$@"
fi
report=$(env -i PATH="$PATH" HOME="$scratch" "$@" run --scene mission-1 --autopilot --ticks 60 --out ../out) ||
    fail "its program does not run"
if ! echo "$report" | grep -q '"tick":60,' || [ ! -s ../out/left.png ]; then
    fail "its program did not play 60 ticks and draw the last: $report"
fi
