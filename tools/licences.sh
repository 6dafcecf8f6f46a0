#!/bin/sh
# Writes into a folder our licences, and those of every crate that is linked into a package for the
# given targets, Rust's standard library included. It fails if a crate's licence text can't be found.
#
#     tools/licences.sh FOLDER Cargo.toml x86_64-pc-windows-gnu
set -eu
export LC_ALL=C

root=$(cd "$(dirname "$0")/.." && pwd)
folder=$1 manifest=$2
shift 2
unpublished=${UNPUBLISHED_LICENCES:-$root/tools/packaging/unpublished-licences.txt}
rust_docs=$(rustc --print sysroot)/share/doc/rust
if [ ! -f "$rust_docs/COPYRIGHT-library.html" ]; then
    echo "This Rust has no $rust_docs/COPYRIGHT-library.html. Use one from rustup." >&2
    exit 1
fi
command -v jq >/dev/null || "$root/tools/apt-install.sh" jq
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

heading() {
    printf '\n========================================================================\n'
    printf '%s\n' "$@"
}

# Prints each file that standard input names.
texts() {
    while read -r file; do
        printf '\n---- %s\n\n' "${file#./}"
        cat "$file"
    done
}

# Lists the licence files in the current folder. Its arguments are more options for find.
licence_files() {
    find . "$@" \( -name tests -o -name examples -o -name .git \) -prune -o -type f ! -name '*.rs' \
        \( -iname '*licen[cs]e*' -o -iname 'copying*' -o -iname 'copyright*' -o -iname 'notice*' \
        -o -path '*/LICENSES/*' \) -print | sort
}

has_own_licence() {
    licence_files -maxdepth 1 | grep -qiE 'licen[cs]e|copying'
}

# The standard text of the licence that the list gives for a crate, if the crate still offers it.
standard_text() {
    while read -r listed licence holders; do
        if [ "$listed" = "$1" ] && echo "$2" | grep -qF "$licence"; then
            printf '\n---- %s, in its standard text, since the crate is published without one\n\n' "$licence"
            sed "s/<year> <copyright holders>/$holders/" "$rust_docs/licenses/$licence.txt"
            return
        fi
    done <"$unpublished"
    echo "The crate $1 ($2) has no licence text. Find its licence, and list it in $unpublished." >&2
    return 1
}

# `cargo tree` knows what is linked in, and `cargo metadata` where it lies. Ours have no source.
for target; do
    cargo tree --locked --manifest-path "$manifest" --target "$target" --edges normal,no-proc-macro \
        --prefix none --color never >"$scratch/tree"
    cargo metadata --locked --manifest-path "$manifest" --filter-platform "$target" \
        --format-version 1 >"$scratch/metadata"
    jq -r --rawfile tree "$scratch/tree" '
        ($tree | split("\n") | map(split(" ")[:2])) as $linked
        | .packages[] | select(.source and ([.name, "v" + .version] | IN($linked[])))
        | [.name, .version, .license // "see below", .repository // .source, .source, .manifest_path]
        | join("|")' "$scratch/metadata"
done >"$scratch/crates"
sort -u -o "$scratch/crates" "$scratch/crates"

(
    echo "Halocline is under LICENSE-MIT or LICENSE-APACHE, at your choice. It contains the works below."
    heading "The Rust standard library" "Notices: LICENSE-RUST.html" "Source: https://github.com/rust-lang/rust"
    (cd "$rust_docs/licenses" && printf '%s.txt\n' Apache-2.0 LLVM-exception MIT Unicode-3.0 | texts)
    while IFS='|' read -r name version licence repository source path; do
        heading "$name $version" "Licence: $licence" "Source: $repository"
        cd "$(dirname "$path")"
        # A crate in a git workspace shares the files at its top.
        case $source in git+*) has_own_licence || [ ! -f ../Cargo.toml ] || cd .. ;; esac
        has_own_licence || standard_text "$name" "$licence"
        licence_files | texts
    done <"$scratch/crates"
) >"$scratch/notices"

mkdir -p "$folder"
cp "$root/LICENSE-MIT" "$root/LICENSE-APACHE" "$folder"
cp "$scratch/notices" "$folder/LICENSE-THIRD-PARTY.txt"
cp "$rust_docs/COPYRIGHT-library.html" "$folder/LICENSE-RUST.html"
