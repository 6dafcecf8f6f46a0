#!/bin/sh
# Downloads a file unless it is there already, and fails unless it has the given checksum.
#
#     tools/download.sh FILE SHA256 URL
set -eu

is_whole() {
    [ -f "$1" ] && [ "$(sha256sum <"$1" | cut -d ' ' -f 1)" = "$2" ]
}

is_whole "$1" "$2" || curl --fail --silent --show-error --location --retry 3 --create-dirs --output "$1" "$3"
if ! is_whole "$1" "$2"; then
    echo "$3 does not have the SHA-256 $2" >&2
    exit 1
fi
