#!/bin/sh
# Installs those of the named Debian packages that are missing.
set -eu

if ! command -v apt-get >/dev/null; then
    echo "No apt-get here, so these are assumed to be installed: $*" >&2
    exit 0
fi

for package; do
    shift
    if [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" != installed ]; then
        set -- "$@" "$package"
    fi
done
[ $# -gt 0 ] || exit 0

apt_get() {
    set -- env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=600 "$@"
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

# One stale source should not stop an install that the others can serve.
apt_get update -qq || echo "Carrying on with the package lists as they are." >&2
apt_get install -y --no-install-recommends "$@"
