#!/bin/sh
# Packs a built game with its manual and licences. The same files give the same archive, byte for byte.
# It runs at the top of the repository. For `3ds` and `web`, PROGRAM is a folder.
#
#     tools/package.sh linux|windows|macos|3ds|web VERSION PROGRAM ARCHIVE
set -eu
export LC_ALL=C TZ=UTC

system=$1 version=$2 program=$3 archive=$4
if [ ! -e "$program" ]; then
    echo "There is no $program to pack." >&2
    exit 1
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
name=$(basename "${archive%.tar.gz}" .zip)
folder=$scratch/$name
mkdir "$folder"

# The players' book links to the other two, so all three go.
add_manual() {
    cp -R docs CHANGELOG.md "$folder"
    rm -f "$folder/docs/pictures/trailer.gif"
    sed "s/@VERSION@/$version/" tools/packaging/README.txt >"$folder/README.txt"
}

# Adds a C library's licence, from standard input, under a heading.
add_licence() {
    printf '\n========================================================================\n%s\nSource: %s\n\n' "$1" "$2"
    cat
} >>"$folder/LICENSE-THIRD-PARTY.txt"

stage_linux() {
    install -m 755 "$program" "$folder/halocline"
    cp tools/packaging/halocline.desktop "$folder"
    cp docs/pictures/icon.png "$folder/halocline.png"
    add_manual
    tools/licences.sh "$folder" Cargo.toml "$(rustc --print host-tuple)"
}

stage_windows() {
    # mingw-w64's DLLs are named lib*, and none of Windows's own are.
    x86_64-w64-mingw32-objdump -p "$program" >"$scratch/headers"
    if grep -i 'DLL Name: lib' "$scratch/headers" >&2; then
        echo "$program needs those DLLs beside it." >&2
        exit 1
    fi
    install -m 755 "$program" "$folder/halocline.exe"
    # The same program for a terminal, which then waits for it. A shell finds a .com before an .exe.
    SOURCE_DATE_EPOCH=0 x86_64-w64-mingw32-objcopy --subsystem console "$program" "$folder/halocline.com"
    add_manual
    tools/licences.sh "$folder" Cargo.toml x86_64-pc-windows-gnu
    add_licence "The mingw-w64 runtime" https://www.mingw-w64.org \
        <"${MINGW_LICENCE:-/usr/share/doc/mingw-w64-common/copyright}"
}

stage_macos() {
    contents=$folder/Halocline.app/Contents
    mkdir -p "$contents/MacOS" "$contents/Resources"
    install -m 755 "$program" "$contents/MacOS/halocline"
    sed "s/@VERSION@/${version%%[-+]*}/" tools/packaging/Info.plist >"$contents/Info.plist"
    add_manual
    tools/licences.sh "$folder" Cargo.toml aarch64-apple-darwin x86_64-apple-darwin
    # People keep the app, and throw the rest away.
    cp "$folder"/LICENSE* "$contents/Resources"
    if [ "$(uname)" = Darwin ]; then
        sips -s format icns docs/pictures/icon.png --out "$contents/Resources/halocline.icns"
        # With no certificate. macOS calls a downloaded bundle that has no signature at all "damaged".
        codesign --force --sign - "$folder/Halocline.app"
    else
        echo "This is not macOS, so the app has no icon and no signature." >&2
    fi
}

stage_3ds() {
    cp "$program/halocline.3dsx" "$program/halocline.cia" "$folder"
    add_manual
    tools/licences.sh "$folder" console/Cargo.toml armv6k-nintendo-3ds
    # devkitPro's packages install no licence files. These are of the versions in release.yml's image.
    tools/download.sh target/downloads/libctru-README.md \
        6ca781f919d70afba6206e61415ac8bd003adce37fc08c10d8367c9114c77fd0 \
        https://raw.githubusercontent.com/devkitPro/libctru/v2.6.2/README.md
    tools/download.sh target/downloads/COPYING.NEWLIB \
        fcfb5ec69b6ab52676dcc4dab7cf4338c8000ef97812dadd35b8592a640a8419 \
        https://raw.githubusercontent.com/devkitPro/newlib/5e5e51f1dc56a99eb4648c28e00d73b6ea44a8b0/COPYING.NEWLIB
    sed '1,/^# License/d' target/downloads/libctru-README.md | add_licence libctru https://github.com/devkitPro/libctru
    add_licence newlib https://github.com/devkitPro/newlib <target/downloads/COPYING.NEWLIB
    echo "It is under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/" |
        add_licence "devkitARM's start-up code" https://github.com/devkitPro/devkitarm-crtls
}

# `make web` has put the licences there.
stage_web() {
    cp -R "$program/." "$folder"
}

"stage_$system"

# Every file takes the last commit's time, and the same permissions whatever the umask.
stamp=$(git -c safe.directory="$PWD" log -1 --format=%cd --date=format-local:%Y%m%d%H%M.%S 2>/dev/null) ||
    stamp=200001010000
chmod -R u=rwX,go=rX "$folder"
find "$folder" -exec touch -t "$stamp" {} +
(
    cd "$scratch"
    find "$name" | sort >list
    case $archive in
    *.zip) zip -q -X -9 packed.zip -@ <list && mv packed.zip packed ;;
    *) tar -cf packed.tar --format=ustar --owner=0 --group=0 --numeric-owner --no-recursion -T list &&
        gzip -9 -n <packed.tar >packed ;;
    esac
)
mkdir -p "$(dirname "$archive")"
mv "$scratch/packed" "$archive"
echo "$archive"
